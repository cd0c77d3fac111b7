// Nothing in this folder may load an SDK or an adapter.
export { type StoreTarget, storeConformance } from "./conformance.ts";
