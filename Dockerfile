FROM python:3.12-slim AS build
RUN pip install --no-cache-dir "uv>=0.8"
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --no-cache --compile-bytecode

FROM python:3.12-slim
RUN useradd --uid 1000 --create-home spacewars && install -d -o spacewars -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH SPACEWARS_DATA=/data DJANGO_SETTINGS_MODULE=spacewars.settings PYTHONUNBUFFERED=1
USER spacewars
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=15s --start-period=2m \
    CMD ["python", "-c", "import os, urllib.request as u; u.urlopen(f'http://127.0.0.1:{os.getenv(\"PORT\") or 8000}/healthz?only=database,clock')"]
CMD ["spacewars", "serve", "--host", "0.0.0.0"]
