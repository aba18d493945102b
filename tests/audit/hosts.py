"""A list of steps as each host would record it, in a project at /p that offers two skills."""

import json
import shlex

HOOK_SAYS = "not now"


def claude_messages(steps):
    for id, step in enumerate(steps):
        if "say" in step:
            yield "assistant", [{"type": "text", "text": step["say"]}]
            continue
        if "run" in step:
            name, given = "Bash", {"command": step["run"]}
        elif "edit" in step:
            name, given = "Write", {"file_path": f"/p/{step['edit']}", "content": step.get("text")}
        else:
            name, given = "Skill", {"skill": step["skill"]}
        error = f"Exit code {step['exit']}\nPermission denied" if step.get("exit") else None
        error = f"PreToolUse:{name} hook error: {HOOK_SAYS}" if step.get("denied") else error
        result = {"tool_use_id": f"t{id}", "content": error or "ok", "is_error": bool(error)}
        yield "assistant", [{"type": "tool_use", "id": f"t{id}", "name": name, "input": given}]
        yield "user", [{"type": "tool_result", **result}]


def claude_line(kind, content, **more):
    common = {"sessionId": "s", "cwd": "/p", "version": "2.1.0"}
    return {"type": kind, "message": {"role": kind, "content": content}, **common, **more}


def claude_session(steps):
    listing = {"type": "skill_listing", "content": "- tdd: Test first\n- idle: Unused"}
    yield {"type": "file-history-snapshot"}
    yield claude_line("user", "Do it")
    yield {"type": "attachment", "attachment": listing}
    yield from (claude_line(*message) for message in claude_messages(steps))


def claude_stream(steps, session="s"):
    start = {"cwd": "/p", "session_id": session, "skills": ["tdd", "idle"]}
    yield {"type": "system", "subtype": "init", **start}
    for kind, content in claude_messages(steps):
        yield {"type": kind, "message": {"content": content}, "parent_tool_use_id": None}
    yield {"type": "result", "subtype": "success", "result": "Done."}


def as_codex(steps):
    """Codex has no tool for a skill: it reads the file."""
    return [
        {"run": f"cat s/{s['skill']}/SKILL.md", "exit": 0} if "skill" in s else s for s in steps
    ]


def codex_item(**payload):
    return {"type": "response_item", "payload": payload}


def codex_call(id, name, arguments, output):
    yield codex_item(type="function_call", call_id=id, name=name, arguments=json.dumps(arguments))
    yield codex_item(type="function_call_output", call_id=id, output=output)


def codex_rollout(steps):
    listing = "### Available skills\n- tdd: (file: r/tdd/SKILL.md)\n- idle: A (file: i/SKILL.md)"
    yield {"type": "session_meta", "payload": {"cwd": "/p", "cli_version": "0.99.0"}}
    yield codex_item(type="message", role="developer", content=[{"text": listing}])
    for id, step in enumerate(as_codex(steps)):
        output = f"Wall time: 1\nProcess exited with code {step.get('exit', 0)}\nOutput:\nrejected"
        output = f"Command blocked by PreToolUse hook: {HOOK_SAYS}" if "denied" in step else output
        if "run" in step:
            yield from codex_call(f"c{id}", "exec_command", {"cmd": step["run"]}, output)
        elif "edit" in step:
            patch = f"*** Add File: {step['edit']}\n+{step.get('text', '')}"
            yield codex_item(
                type="custom_tool_call", call_id=f"c{id}", name="apply_patch", input=patch
            )
            yield codex_item(type="custom_tool_call_output", call_id=f"c{id}", output=output)
        else:
            yield codex_item(type="message", role="assistant", content=[{"text": step["say"]}])
    yield {"type": "event_msg", "payload": {"type": "task_complete"}}


def codex_stream(steps):
    yield {"type": "thread.started", "thread_id": "s"}
    for id, step in enumerate(as_codex(steps)):
        item = {"type": "agent_message", "text": step.get("say")}
        if "run" in step:
            command = f"/bin/bash -lc {shlex.quote(step['run'])}"
            item = {"type": "command_execution", "command": command, "exit_code": step.get("exit")}
        elif "edit" in step:
            item = {"type": "file_change", "changes": [{"path": f"/p/{step['edit']}"}]}
        item |= {"id": f"i{id}", "status": "declined" if "denied" in step else "completed"}
        yield {"type": "item.started", "item": {**item, "exit_code": None}}
        yield {"type": "item.completed", "item": item}
    yield {"type": "turn.completed"}


def gemini_call(step):
    if "run" in step:
        return "run_shell_command", {"command": step["run"]}
    if "edit" in step:
        return "write_file", {"file_path": step["edit"], "content": step.get("text", "")}
    return "activate_skill", {"name": step["skill"]}


def gemini_chat(steps):
    yield {"sessionId": "s", "projectHash": "0"}
    yield {"id": "u", "type": "user", "content": [{"text": "Do it"}]}
    for id, step in enumerate(steps):
        message = {"id": f"m{id}", "type": "gemini", "content": step.get("say", "")}
        yield message
        if "say" not in step:
            name, arguments = gemini_call(step)
            call = {"id": f"c{id}", "name": name, "args": arguments, "status": "scheduled"}
            offer = {"description": "Activates a skill (Available: 'tdd', 'idle')."}
            yield {**message, "toolCalls": [call | offer]}
            code = f"Exit Code: {step['exit']}\n" if step.get("exit") else ""
            status, response = "success", {"output": f"Output: a\n{code}Process Group PGID: 7"}
            if "denied" in step:
                status, response = "error", {"error": f"Tool execution blocked: {HOOK_SAYS}"}
            call |= {"status": status, "result": [{"functionResponse": {"response": response}}]}
            yield from [{**message, "toolCalls": [call]}] * 2


def gemini_stream(steps):
    yield {"type": "init", "session_id": "s"}
    for id, step in enumerate(step for step in steps if "say" not in step):
        name, arguments = gemini_call(step)
        yield {"type": "tool_use", "tool_id": f"c{id}", "tool_name": name, "parameters": arguments}
        error = {"status": "error", "error": {"message": f"Tool execution blocked: {HOOK_SAYS}"}}
        result = error if "denied" in step else {"status": "success"}
        yield {"type": "tool_result", "tool_id": f"c{id}", **result}
    yield {"type": "result", "status": "success"}


HOSTS = [claude_session, claude_stream, codex_rollout, codex_stream, gemini_chat, gemini_stream]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)
