"""A streamed tool loop with an official Python SDK, which finds its server by the environment."""

import json
import sys

TASK = "Read every page of the report."
SCHEMA = {"type": "object", "properties": {"page": {"type": "number"}}}


def read(page):
    return " ".join(f"Line {line} of page {page} is about parcel {page * line}." for line in range(60))


def with_anthropic():
    from anthropic import Anthropic

    client = Anthropic()
    tools = [{"name": "read", "input_schema": SCHEMA}]
    messages = [{"role": "user", "content": TASK}]
    while True:
        with client.messages.stream(model="claude-sonnet-5-5", max_tokens=1000, tools=tools, messages=messages) as stream:
            reply = stream.get_final_message()
        messages.append({"role": "assistant", "content": reply.content})
        calls = [block for block in reply.content if block.type == "tool_use"]
        if not calls:
            return reply.content[-1].text
        results = [{"type": "tool_result", "tool_use_id": call.id, "content": read(**call.input)} for call in calls]
        messages.append({"role": "user", "content": results})


def with_chat():
    from openai import OpenAI

    client = OpenAI()
    tools = [{"type": "function", "function": {"name": "read", "parameters": SCHEMA}}]
    messages = [{"role": "user", "content": TASK}]
    while True:
        with client.chat.completions.stream(model="gpt-5.5", temperature=1.0, tools=tools, messages=messages) as stream:
            reply = stream.get_final_completion().choices[0].message
        if not reply.tool_calls:
            return reply.content
        messages.append(reply)
        for call in reply.tool_calls:
            messages.append({"role": "tool", "tool_call_id": call.id, "content": read(**json.loads(call.function.arguments))})


def with_responses():
    from openai import OpenAI

    client = OpenAI()
    tools = [{"type": "function", "name": "read", "parameters": SCHEMA}]
    items = [{"role": "user", "content": TASK}]
    while True:
        events = client.responses.create(model="gpt-5.5", store=False, tools=tools, input=items, stream=True)
        reply = [event.response for event in events if event.type == "response.completed"][0]
        items += reply.output
        calls = [item for item in reply.output if item.type == "function_call"]
        if not calls:
            return reply.output_text
        for call in calls:
            items.append({"type": "function_call_output", "call_id": call.call_id, "output": read(**json.loads(call.arguments))})


print({"anthropic": with_anthropic, "chat": with_chat, "responses": with_responses}[sys.argv[1]]())
