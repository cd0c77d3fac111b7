export type {
  ChatCompletionCreateParamsBase as ChatParams,
  ChatCompletionMessageParam as ChatMessageParam,
} from "openai/resources/chat/completions";
export type {
  ResponseCreateParamsBase as ResponsesParams,
  ResponseInputItem as ResponsesInputItem,
} from "openai/resources/responses/responses";
