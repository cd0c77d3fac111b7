import { asString, type Chaining, valueAt } from "@contextfold/core/adapter";
import type { ResponsesItem, ResponsesRequest } from "./format.ts";

export const chain: Chaining<ResponsesRequest, ResponsesItem> = {
  isStored: ({ store }) => store !== false,

  follow: (request, id, input) => ({ ...request, previous_response_id: id, input }),

  read(reply) {
    const output = valueAt(reply, "output");
    const previous = valueAt(reply, "previous_response_id");
    const isKept = valueAt(reply, "status") === "completed" && valueAt(reply, "store") !== false;
    return {
      id: asString(valueAt(reply, "id")),
      previous: previous === null ? null : asString(previous),
      items: isKept && Array.isArray(output) ? output : undefined,
    };
  },
};
