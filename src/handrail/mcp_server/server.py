"""The MCP server, over standard input and output or streamable HTTP."""

import asyncio
import json
import socket
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, cast

import mcp_types as types
import uvicorn
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.exceptions import MCPError
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from handrail.client import Client, ConsoleError
from handrail.mcp_server import tools

McpRequestContext = ServerRequestContext[Any, Any]

INSTRUCTIONS = (
    "These tools read and command real equipment. A command is only a proposal: a gate judges it, and a "
    "person may have to approve it. It has happened only when its outcome is `applied`. "
    "Tell the user its summary as given."
)


async def serve_stdio(client: Client) -> None:
    server = _create_server(lambda _: client)
    async with stdio_server() as (read_stream, write_stream):
        await server.run(read_stream, write_stream, server.create_initialization_options())


async def serve_http(get_console_url: Callable[[], str], listener: socket.socket) -> None:
    """Each request carries an operator's console token, and has that operator's permissions."""

    def create_client(connection: HTTPConnection) -> Client:
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        return Client(get_console_url(), token.strip() if scheme.lower() == "bearer" else "")

    server = _create_server(lambda context: create_client(cast(HTTPConnection, context.request)))
    session_manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)

    async def handle_request(scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        try:
            if "origin" in connection.headers:  # Blocks CSRF and DNS rebinding.
                raise ConsoleError("Requests from a browser are refused.", status=403)
            await asyncio.to_thread(create_client(connection).get, "me")
        except ConsoleError as error:
            error_response = JSONResponse({"error": str(error)}, error.status, {"WWW-Authenticate": "Bearer"})
            return await error_response(scope, receive, send)
        await session_manager.asgi_app(scope, receive, send)

    config = uvicorn.Config(handle_request, lifespan="off", ws="none", log_level="warning", interface="asgi3")
    async with session_manager.run():
        await uvicorn.Server(config).serve([listener])


def _create_server(get_client: Callable[[McpRequestContext], Client]) -> Server[Any]:
    async def list_tools(context: McpRequestContext, _: object) -> types.ListToolsResult:
        try:
            definitions = await asyncio.to_thread(tools.list_tools, get_client(context))
        except ConsoleError as error:
            raise MCPError(types.INTERNAL_ERROR, str(error)) from None
        return types.ListToolsResult(tools=[_convert_tool(definition) for definition in definitions])

    async def call_tool(
        context: McpRequestContext, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        client = get_client(context)
        result = await asyncio.to_thread(tools.call_tool, client, call.name, call.arguments or {})
        return types.CallToolResult(
            content=[types.TextContent(type="text", text=json.dumps(result, ensure_ascii=False))],
            structured_content=result,
            is_error=tools.is_failure(result),
        )

    return Server(
        "handrail",
        version=version("handrail"),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _convert_tool(definition: dict[str, Any]) -> types.Tool:
    is_read_only = definition["read_only"]
    # A write is not idempotent: a repeated call is another command, and counts against the rate limits.
    annotations = types.ToolAnnotations(
        read_only_hint=is_read_only,
        destructive_hint=not is_read_only,
        idempotent_hint=is_read_only,
        open_world_hint=False,
    )
    return types.Tool(
        name=definition["name"],
        description=definition["description"],
        input_schema=definition["input_schema"],
        annotations=annotations,
    )
