export * from "../detectors/kit/index.ts";
