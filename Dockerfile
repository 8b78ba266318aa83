# docs/operations.md says how to build and run this image, and how far it has been tested.

# ortools has no wheel for Alpine.
FROM python:3.11-slim

# The kernels are compiled for this kind of processor, whichever one builds or runs the image.
# On ARM, build with --build-arg CPU=generic.
ARG CPU=x86-64-v3
ENV NUMBA_CPU_NAME=$CPU \
    NUMBA_CPU_FEATURES="" \
    NUMBA_CACHE_DIR=/opt/nextprobe/kernels \
    PATH=/opt/nextprobe/venv/bin:$PATH

WORKDIR /opt/nextprobe
COPY pyproject.toml README.md server/check_health.py source/
COPY clients/python/nextprobe source/clients/python/nextprobe
COPY seeds/nextprobe_seeds source/seeds/nextprobe_seeds
COPY server/nextprobe_server source/server/nextprobe_server
COPY solver/nextprobe_solver source/solver/nextprobe_solver
RUN python3 -m venv venv \
    && venv/bin/pip install --no-cache-dir './source[web]' \
    && install -m 644 source/check_health.py . \
    && rm -r source \
    && nextprobe compile

# This user can write to none of the files above.
USER 10001:10001

# The server refuses this host unless it is given a token or NEXTPROBE_ALLOW_ANONYMOUS=1.
# The drain ends within the ten seconds that `docker stop` allows.
ENV NEXTPROBE_HOST=0.0.0.0 \
    NEXTPROBE_PORT=50051 \
    NEXTPROBE_HTTP_PORT=8080 \
    NEXTPROBE_DRAIN_SECONDS=7
EXPOSE 50051 8080

HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python3", "check_health.py"]
ENTRYPOINT ["nextprobe"]
CMD ["serve"]
