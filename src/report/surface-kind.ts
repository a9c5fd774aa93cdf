// Apart from the report's schema, so that reading a settings file doesn't build all of that.
import { z } from "zod";

export const surfaceKindSchema = z.enum(["service", "cli", "library", "desktop", "frontend"]);
