"""Starting Codex without the user's instructions and tools, yet on the user's own provider."""

import json
import os
import tomllib
from pathlib import Path
from typing import Any

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text

#: The settings that say where the model is and how to sign in.
_CONNECTION = (
    "model_provider",
    "openai_base_url",
    "chatgpt_base_url",
    "cli_auth_credentials_store",
)
_ISOLATION = {"skills.include_instructions": False, "project_doc_max_bytes": 0}


def isolated() -> tuple[list[str], dict[str, str]]:
    """The options for `codex exec`, and the variables that keep keys off its command line."""
    config = _user_config()
    settings = {key: config[key] for key in _CONNECTION if key in config} | _ISOLATION
    secrets = {}
    name = config.get("model_provider")
    if provider := config.get("model_providers", {}).get(name):
        if token := provider.pop("experimental_bearer_token", None):
            provider["env_key"], secrets["LEDGER_CODEX_KEY"] = "LEDGER_CODEX_KEY", token
        for number, (header, value) in enumerate(provider.pop("http_headers", {}).items()):
            secrets[variable := f"LEDGER_CODEX_KEY_{number}"] = value
            provider.setdefault("env_http_headers", {})[header] = variable
        settings["model_providers"] = {name: provider}
    overrides = (
        word for key, value in settings.items() for word in ("-c", f"{key}={_toml(value)}")
    )
    return ["--ignore-user-config", *overrides], secrets


def _user_config() -> dict[str, Any]:
    path = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex", "config.toml")
    try:
        return tomllib.loads(read_text(path).text) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"cannot read {path.as_posix()}: {error}") from None


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)
