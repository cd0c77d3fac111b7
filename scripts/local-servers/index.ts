/** Real servers for tests, offline and on loopback: Redis, and llama.cpp and Ollama with a generated model. */
export type { LocalServer, ServerOptions } from "./launch.ts";
export { startLlamaCpp } from "./llama-cpp.ts";
export { startOllama } from "./ollama.ts";
export { missingServers } from "./programs.ts";
export { missingRedis, type RedisServer, startRedis } from "./redis.ts";
