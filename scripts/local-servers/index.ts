/** Real llama.cpp and Ollama servers for tests: offline, on loopback, with a generated model. */
export type { LocalServer, ServerOptions } from "./launch.ts";
export { startLlamaCpp } from "./llama-cpp.ts";
export { startOllama } from "./ollama.ts";
export { missingServers } from "./programs.ts";
