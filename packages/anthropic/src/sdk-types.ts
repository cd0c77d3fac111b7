import type {
  BetaMessageParam,
  MessageCreateParamsBase as BetaParams,
} from "@anthropic-ai/sdk/resources/beta/messages/messages";
import type { MessageCreateParamsBase, MessageParam } from "@anthropic-ai/sdk/resources/messages/messages";

export type Params = MessageCreateParamsBase | BetaParams;
export type Message = MessageParam | BetaMessageParam;
