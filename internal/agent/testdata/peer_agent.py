"""A MAGMA agent that presses sw0 whenever a button is named, built on magma-core's own protocol classes.

It answers 422 to any request that those classes refuse, and prints its address when it is ready.
"""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer

from magma_core.protocol import agent  # type: ignore[import-not-found,import-untyped,unused-ignore]


def decide(entry: agent.AgentInput) -> agent.AgentDecision:
    if entry.instruction.type == "env":
        status = json.loads(entry.instruction.content)
        [(robot, call)] = status["previous_tool_call"].items()
        return agent.AgentDecision(say=f"{robot} ran {call['name']}. {status['infos']}")
    button = re.search(r"sw\d", entry.instruction.content)
    if button is None:
        return agent.AgentDecision(say=f"This is turn {entry.memory['turns']}.")
    tool = next(t for t in entry.tools if t["name"] == "press_button")
    if tool["parameters"]["id"]["type"] != "str":
        raise ValueError(f"not MAGMA's form of a tool: {tool}")
    robot = entry.attributes["known_robots"][0]
    call = agent.ToolCall(name=tool["name"], arguments={"id": "sw0"}, target_robot_name=robot)
    return agent.AgentDecision(tool_calls=[call])


def respond(body: bytes) -> str:
    request = agent.AgentRequest.model_validate_json(body)
    response = agent.AgentResponse(
        [
            agent.AgentOutput(
                request_id=request.request_id,
                source_id=entry.id,
                candidate_index=0,
                status="completed",
                memory={**entry.memory, "turns": entry.memory.get("turns", 0) + 1},
                output=decide(entry),
            )
            for entry in request.inputs
        ]
    )
    response.validate_request(request)
    return str(response.model_dump_json())


class Handler(BaseHTTPRequestHandler):
    def send(self, status: int, text: str) -> None:
        self.send_response(status)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self) -> None:
        info = agent.AgentInfo(agent_id="peer", agent_version="1", capabilities={"inference": True})
        self.send(200, {"/health": agent.AgentHealth(), "/v1/info": info}[self.path].model_dump_json())

    def do_POST(self) -> None:
        if self.path != "/v1/responses":
            return self.send(404, self.path)
        try:
            self.send(200, respond(self.rfile.read(int(self.headers["Content-Length"]))))
        except (ValueError, KeyError) as error:
            self.send(422, repr(error))


if __name__ == "__main__":
    server = HTTPServer(("127.0.0.1", 0), Handler)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
