FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 TABLEKEEP_DATA=/data

COPY requirements.txt /source/
RUN pip install --requirement /source/requirements.txt
COPY . /source/
# A new volume takes the owner of the folder that it covers.
RUN pip install --no-deps /source \
    && install /source/deploy/make-secrets /usr/local/bin/ \
    && useradd --uid 1000 --create-home tablekeep \
    && install --directory --owner tablekeep --mode 700 /data \
    && install --directory --owner tablekeep --mode 755 /secrets

USER tablekeep
WORKDIR /home/tablekeep
VOLUME /data
EXPOSE 8000
CMD ["tablekeep", "serve", "--host", "0.0.0.0"]
