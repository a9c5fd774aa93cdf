import { copyGrammars } from "./grammars.mjs";

copyGrammars("dist/grammars");
