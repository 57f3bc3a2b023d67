# Any base will do whose python3 is 3.11 or later and can make a virtual environment.
ARG BASE=python:3.11-slim
FROM $BASE

COPY . /src
RUN python3 -m venv /opt/whot-lounge \
 && /opt/whot-lounge/bin/pip install --quiet --no-cache-dir -c /src/constraints.txt /src \
 && useradd --uid 1000 --user-group --home-dir /data whot \
 && install -d -o whot -g whot -m 700 /data

ENV PATH=/opt/whot-lounge/bin:$PATH WHOT_DATA_DIR=/data
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Starting includes any upgrade of the database.
HEALTHCHECK --start-period=15m --timeout=5s \
  CMD ["python3", "-c", "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["whot-lounge", "serve", "--host", "0.0.0.0"]
