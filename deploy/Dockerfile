FROM python:3.15-slim
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir "/source[postgresql,mcp]" \
    --constraint /source/constraints.txt --build-constraint /source/constraints.txt
ENTRYPOINT ["handrail"]
