/** One chat format, written for each server's template engine. */

/**
 * For llama.cpp, which also derives its tool-call parser from it. Like the templates of strict models,
 * it refuses a late system message and a conversation without a user message.
 */
export const JINJA_TEMPLATE: string = String.raw`{%- set ns = namespace(user=false) -%}
{%- for m in messages -%}
  {%- if m.role == 'user' -%}{%- set ns.user = true -%}{%- endif -%}
  {%- if m.role == 'system' and not loop.first -%}{{- raise_exception('system message must be first') -}}{%- endif -%}
{%- endfor -%}
{%- if not ns.user -%}{{- raise_exception('no user message') -}}{%- endif -%}
{%- if tools or messages[0].role == 'system' -%}
  {{- '<|im_start|>system\n' -}}
  {%- if messages[0].role == 'system' -%}{{- messages[0].content -}}{%- endif -%}
  {%- if tools -%}
    {{- '\n<tools>' -}}
    {%- for t in tools -%}{{- '\n' + (t | tojson) -}}{%- endfor -%}
    {{- '\n</tools>' -}}
  {%- endif -%}
  {{- '<|im_end|>\n' -}}
{%- endif -%}
{%- for m in messages -%}
  {%- if m.role == 'user' -%}
    {{- '<|im_start|>user\n' + m.content + '<|im_end|>\n' -}}
  {%- elif m.role == 'assistant' -%}
    {{- '<|im_start|>assistant\n' -}}
    {%- if m.content -%}{{- m.content -}}{%- endif -%}
    {%- for c in (m.tool_calls or []) -%}
      {{- '<tool_call>\n{"name": "' + c.function.name + '", "arguments": ' -}}
      {{- c.function.arguments if c.function.arguments is string else (c.function.arguments | tojson) -}}
      {{- '}\n</tool_call>' -}}
    {%- endfor -%}
    {{- '<|im_end|>\n' -}}
  {%- elif m.role == 'tool' -%}
    {{- '<|im_start|>tool\n' + m.content + '<|im_end|>\n' -}}
  {%- endif -%}
{%- endfor -%}
{%- if add_generation_prompt -%}{{- '<|im_start|>assistant\n' -}}{%- endif -%}
`;

/** For Ollama, which ignores the template in the model file. */
export const GO_TEMPLATE: string = `{{- if or .System .Tools }}<|im_start|>system
{{ .System }}{{ if .Tools }}
<tools>{{ range .Tools }}
{{ . }}{{ end }}
</tools>{{ end }}<|im_end|>
{{ end }}{{- range .Messages }}{{ if ne .Role "system" }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if .ToolCalls }}{{ range .ToolCalls }}<tool_call>
{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
</tool_call>{{ end }}{{ end }}<|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
`;
