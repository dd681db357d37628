// The page imports this module to start a worker for JavaScript programs, which runs it too.
import { isWorker, startWorker } from "../start-worker.js";

export const start = () => startWorker(import.meta.url);

if (isWorker) await import("../lab-worker.js");
