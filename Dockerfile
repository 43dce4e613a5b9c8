# Untested: this file has not been built or run. See docs/server.md.
FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY pyproject.toml uv.lock hatch_build.py README.md ./
ENV UV_PROJECT_ENVIRONMENT=/opt/lazzi
RUN uv sync --locked --no-dev --extra postgres --extra server --no-install-project
COPY src src
RUN uv sync --locked --no-dev --extra postgres --extra server --no-editable

FROM python:3.12-slim
COPY --from=build /opt/lazzi /opt/lazzi
RUN useradd --create-home lazzi && install -d -o lazzi /data
USER lazzi
ENV PATH=/opt/lazzi/bin:$PATH LAZZI_DB=/data/saves.db LAZZI_CACHE=/data/cache HF_HOME=/data/hub
VOLUME /data
EXPOSE 8347
HEALTHCHECK --start-period=10m CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8347/ready', trust_env=False).raise_for_status()"]
ENTRYPOINT ["lazzi", "serve", "--host", "0.0.0.0"]
