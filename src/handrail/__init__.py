"""An LLM agent for IoT devices over MQTT: the model proposes, code decides, a person approves."""
