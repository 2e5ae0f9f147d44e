# Built from the repository's root: docker build -f docker/Dockerfile .
FROM python:3.11-slim-bookworm
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONUNBUFFERED=1

COPY requirements.txt /tmp/
# First, since PyPI's torch brings gigabytes of CUDA.
RUN pip install --index-url https://download.pytorch.org/whl/cpu "$(grep '^torch==' /tmp/requirements.txt)" \
    && pip install -r /tmp/requirements.txt
RUN --mount=target=/source pip install --no-deps /source

RUN useradd --uid 1000 --create-home nakanohito && install -d -o nakanohito -m 700 /data
USER 1000
WORKDIR /home/nakanohito
ENV NAKANOHITO_DATA=/data HF_HOME=/data/huggingface
VOLUME /data
EXPOSE 8000
CMD ["nakanohito", "serve", "--host", "0.0.0.0"]
