export { unwrap } from "./classify.ts";
