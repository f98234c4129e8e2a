# Not slim, since the fast HTTP parser needs a compiler.
FROM python:3.13 AS build
WORKDIR /source
# The pinned packages come first, so that a change of code does not fetch them again.
COPY requirements requirements
RUN python -m venv /opt/skipbo \
    && /opt/skipbo/bin/pip install --no-cache-dir --no-deps \
        -r requirements/serve.txt -r requirements/fast.txt \
    && pip install --no-cache-dir --no-deps -r requirements/build.txt
COPY . .
RUN python -m hatchling build --target wheel \
    && /opt/skipbo/bin/pip install --no-cache-dir --no-deps dist/*.whl

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home skipbo
COPY --from=build /opt/skipbo /opt/skipbo
ENV PATH=/opt/skipbo/bin:$PATH SKIPBO_HOST=0.0.0.0
USER 10001
WORKDIR /home/skipbo
# So that a container on a processor like this one starts without compiling the bots.
RUN python -m workers.bots
EXPOSE 8000
CMD ["skipbo", "serve"]
