"""Each provider's wire format, for its real client to read from loopback. None of it is a model."""

import json
from dataclasses import dataclass

from tests.loopback import Reply, completion, failure

KEY = "loopback-key-0123456789"


def response(text, calls, stop):
    output = [{"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}]
    if text:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        output.append({"type": "message", "id": "msg_1", "role": "assistant", "content": content})
    for number, (name, args) in enumerate(calls):
        ids = {"id": f"fc_{number}", "call_id": f"call_{number}"}
        output.append({"type": "function_call", "name": name, "arguments": json.dumps(args), **ids})
    usage = {"input_tokens": 10, "output_tokens": 3, "total_tokens": 13}
    body = {"id": "resp_1", "object": "response", "created_at": 0, "model": "m", "output": output}
    ending = {"status": "incomplete", "incomplete_details": {"reason": stop}}
    return Reply(body | {"usage": usage} | (ending if stop else {"status": "completed"}))


def claude(text, calls, stop):
    content = [{"type": "text", "text": text}] if text else []
    for number, (name, args) in enumerate(calls):
        content.append({"type": "tool_use", "id": f"toolu_{number}", "name": name, "input": args})
    body = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m", "content": content}
    stop = stop or ("tool_use" if calls else "end_turn")
    return Reply(body | {"stop_reason": stop, "usage": {"input_tokens": 10, "output_tokens": 3}})


def converse(text, calls, stop):
    content = [{"text": text}] if text else []
    for number, (name, args) in enumerate(calls):
        content.append({"toolUse": {"toolUseId": f"t{number}", "name": name, "input": args}})
    return Reply(
        {
            "output": {"message": {"role": "assistant", "content": content}},
            "stopReason": stop or ("tool_use" if calls else "end_turn"),
            "usage": {"inputTokens": 10, "outputTokens": 3, "totalTokens": 13},
            "metrics": {"latencyMs": 1},
        }
    )


def gemini(text, calls, stop):
    usage = {"promptTokenCount": 10, "candidatesTokenCount": 3, "totalTokenCount": 13}
    body = {"usageMetadata": usage, "modelVersion": "m"}
    if stop == "blocked":
        return Reply(body | {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})
    parts = [{"text": text}] if text else []
    parts += [{"functionCall": {"name": name, "args": args}} for name, args in calls]
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": stop or "STOP"}
    return Reply(body | {"candidates": [candidate]})


def llama(text, calls, stop):
    made = [{"function": {"name": name, "arguments": args}} for name, args in calls]
    message = {"role": "assistant", "content": text, "tool_calls": made}
    counts = {"prompt_eval_count": 10, "eval_count": 3}
    return Reply(
        {"model": "m", "message": message, "done": True, "done_reason": stop or "stop"} | counts
    )


def chat(text, calls, stop):
    return completion(text or None, calls, finish_reason=stop)


def _of_anthropic(status, kind, message):
    body = {"type": "error", "error": {"type": kind, "message": message}}
    return Reply(body, status, {"retry-after": "0"})


def _of_aws(status, kind, message):
    return Reply({"message": message}, status, {"x-amzn-ErrorType": kind, "retry-after": "0"})


def _of_google(status, kind, message, *details):
    error = {"code": status, "status": kind, "message": message, "details": list(details)}
    return Reply({"error": error}, status)


@dataclass
class Provider:
    spec: str
    module: str
    variables: dict
    """`{root}` is the loopback server."""
    wire: object
    stops: dict
    """Each way to end a reply early, and words of the cause that is recorded."""
    rate_limit: Reply
    overflow: Reply

    def says(self, text="", calls=(), stop=None):
        return self.wire(text, calls, stop)


CUT, FILTERED, BROKEN = "cut off at its token limit", "content filter", "broke off"
_OPENAI_FAULTS = (
    failure(429, "Rate limit reached on tokens per min.", "rate_limit_exceeded", retry_after="0"),
    failure(400, "Your input exceeds the context window.", "context_length_exceeded"),
)
_OPENAI = {"OPENAI_BASE_URL": "{root}/v1", "OPENAI_API_KEY": KEY}
PROVIDERS = {
    "chat completions": Provider(
        "openai:m",
        "langchain_openai",
        _OPENAI,
        chat,
        {"length": CUT, "content_filter": FILTERED, "error": BROKEN},
        *_OPENAI_FAULTS,
    ),
    "responses": Provider(
        "openai:m,use_responses_api=true",
        "langchain_openai",
        _OPENAI,
        response,
        {"max_output_tokens": CUT, "content_filter": FILTERED},
        *_OPENAI_FAULTS,
    ),
    "azure": Provider(
        "azure:m",
        "langchain_openai",
        {"AZURE_OPENAI_ENDPOINT": "{root}", "AZURE_OPENAI_API_KEY": KEY},
        chat,
        {"length": CUT, "content_filter": FILTERED},
        *_OPENAI_FAULTS,
    ),
    "anthropic": Provider(
        "anthropic:m",
        "langchain_anthropic",
        {"ANTHROPIC_BASE_URL": "{root}", "ANTHROPIC_API_KEY": KEY},
        claude,
        {"max_tokens": CUT, "refusal": FILTERED, "model_context_window_exceeded": "overflow"},
        _of_anthropic(429, "rate_limit_error", "This would exceed your input tokens per minute."),
        _of_anthropic(400, "invalid_request_error", "prompt is too long: 210000 > 200000 maximum"),
    ),
    "bedrock": Provider(
        "bedrock:anthropic.m-v1:0",
        "langchain_aws",
        {
            "AWS_ENDPOINT_URL": "{root}",
            "AWS_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": "loopback",
            "AWS_SECRET_ACCESS_KEY": KEY,
        },
        converse,
        {"max_tokens": CUT, "guardrail_intervened": FILTERED, "malformed_tool_use": BROKEN},
        _of_aws(429, "ThrottlingException", "Too many tokens, please wait before trying again."),
        _of_aws(400, "ValidationException", "Input is too long for requested model."),
    ),
    "google": Provider(
        "google:m",
        "langchain_google_genai",
        {"GOOGLE_GEMINI_BASE_URL": "{root}", "GOOGLE_API_KEY": KEY},
        gemini,
        {
            "MAX_TOKENS": CUT,
            "SAFETY": FILTERED,
            "RECITATION": FILTERED,
            "blocked": FILTERED,
            "MALFORMED_FUNCTION_CALL": BROKEN,
            "OTHER": BROKEN,
        },
        _of_google(429, "RESOURCE_EXHAUSTED", "You exceeded your quota.", {"retryDelay": "0.01s"}),
        _of_google(
            400,
            "INVALID_ARGUMENT",
            "The input token count (2000000) exceeds the maximum number of tokens allowed.",
        ),
    ),
    "ollama": Provider(
        "ollama:m",
        "langchain_ollama",
        {"OLLAMA_HOST": "{root}"},
        llama,
        {"length": CUT},
        Reply({"error": "too many requests"}, 429),
        Reply({"error": "the input length exceeds the context length"}, 400),
    ),
}
