FROM python:3.11-slim
WORKDIR /source
COPY requirements.txt requirements-extras.txt ./
RUN pip install --no-cache-dir -r requirements.txt -r requirements-extras.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
 && useradd --system --uid 10001 caipan \
 && install -d -o caipan -m 700 /data
USER 10001
WORKDIR /data
ENV CAIPAN_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
CMD ["caipan", "serve", "--bind", "0.0.0.0:8000"]
