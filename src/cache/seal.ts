// What is made from a file holds its strings, secrets among them. Its key holds a blob's or commit's id and is
// stored nowhere, so an entry that is encrypted under its key tells nothing to someone who lacks the repository.
import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

const secretOf = (key: string) => hash("sha256", key, "buffer");

export function seal(key: string, text: string): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, secretOf(key), nonce);
  return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]);
}

/** Throws unless the bytes are just as `seal` gave them for this key. */
export function unseal(key: string, sealed: Buffer): string {
  const cipher = createDecipheriv(CIPHER, secretOf(key), sealed.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
  cipher.setAuthTag(sealed.subarray(-TAG_BYTES));
  const text = cipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES));
  cipher.final();
  return text.toString();
}
