# Read from the current folder, or from --config FILE. Every key is optional, and the values here are the defaults.
# docs/configuration.md describes each key. A config.yaml written for MAGMA loads as it is.

# A MAGMA planner server. Without this key, the built-in planner is used.
# magma_planner_address: "http://localhost:8000"

# The agent that `test-agent --runner magma` talks to, and the seconds that it has for each reply.
magma_agent_address: "http://localhost:8888"
magma_agent_timeout: 360

# OpenAI-compatible servers, chosen with `test-agent --backend NAME`.
backends:
  # local:
  #   endpoint: "http://localhost:11434/v1/chat/completions"
  #   default_model: "qwen3:8b"
  #   api_key_env: LOCAL_API_KEY # the variable that holds the key; the key is sent to this endpoint only
  #   timeout: 30 # seconds for each request
  #   max_retry: 3 # without this key, a busy server is tried again for about a minute

benchmark:
  sim_backend: auto # auto, cpu or gpu; the simulator always runs on the CPU
  backend_verifier: none # the backend that judges expectations written in prose
  deterministic_decoding: true # ask MAGMA agents for greedy decoding
