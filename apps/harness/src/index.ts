export { conformance } from "./conformance.ts";
export { type Draft, type Driver, type Endpoint, type ToolCall, withAdapter } from "./drivers/driver.ts";
export { drivers } from "./drivers/index.ts";
export type { Protocol, Sent } from "./protocols/protocol.ts";
export { emulatedTarget } from "./targets/emulated.ts";
export { serverTarget } from "./targets/server.ts";
export type { Target } from "./targets/target.ts";
