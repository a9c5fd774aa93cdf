import { familyOf } from "../../kit/index.ts";

/** Modules that are imported only to reach other machines, by family of languages. */
const CLIENT_MODULES = new Map(
  Object.entries({
    python: `aiohappyeyeballs aiosmtplib aiomysql pymysql MySQLdb aiokafka confluent_kafka elasticsearch opensearchpy ldap3 urllib3
      httpcore httplib2 botocore aiobotocore redis pymongo motor psycopg psycopg2 asyncpg pika aio_pika kafka pymemcache
      googleapiclient google.cloud azure.storage huggingface_hub openai anthropic slack_sdk paho.mqtt asyncssh imaplib poplib
      xmlrpc.client dns.resolver curl_cffi requests_oauthlib tornado.httpclient twisted.web.client pooch`,
    javascript: `kafkajs amqplib mqtt socket.io-client gaxios undici ioredis redis mysql2 mongodb @grpc/grpc-js node-fetch cross-fetch
      isomorphic-fetch isomorphic-unfetch follow-redirects simple-get @hapi/wreck pacote package-json latest-version ssh2 basic-ftp
      graphql-request @octokit/core @elastic/elasticsearch @google-cloud/storage googleapis openai @anthropic-ai/sdk pg
      http-proxy http-proxy-middleware httpxy puppeteer puppeteer-core`,
    go: `net/smtp net/rpc github.com/jackc/pgx github.com/nats-io/nats.go go.mongodb.org/mongo-driver/mongo
      go.mongodb.org/mongo-driver/v2/mongo github.com/redis/go-redis github.com/go-redis/redis github.com/gomodule/redigo
      github.com/aws/aws-sdk-go-v2 github.com/aws/aws-sdk-go github.com/google/go-containerregistry/pkg/v1/remote
      github.com/google/go-containerregistry/pkg/crane oras.land/oras-go/v2/registry/remote github.com/docker/docker/client
      k8s.io/client-go/kubernetes k8s.io/client-go/dynamic go.etcd.io/etcd/client cloud.google.com/go/storage
      github.com/hashicorp/go-getter github.com/hashicorp/vault/api github.com/hashicorp/consul/api github.com/google/go-github
      github.com/minio/minio-go github.com/IBM/sarama github.com/segmentio/kafka-go github.com/rabbitmq/amqp091-go
      github.com/go-ldap/ldap github.com/pkg/sftp github.com/go-git/go-git/v5/plumbing/transport`,
    rust: `tokio_postgres lettre tonic::transport::Channel reqwest ureq hyper::client hyper_util::client octocrab rdkafka lapin
      async_nats mongodb redis ssh2 aws_sdk_s3 hf_hub tame_index crates_io_api self_update gix::remote git2::FetchOptions`,
    java: `io.netty.bootstrap.Bootstrap java.nio.channels.SocketChannel java.net.http java.net.HttpURLConnection okhttp3 retrofit2
      org.apache.http.client org.apache.hc.client5 javax.net.SocketFactory javax.net.ssl.SSLSocket org.asynchttpclient
      org.eclipse.jetty.client com.android.volley io.lettuce redis.clients.jedis com.mongodb.client com.rabbitmq.client
      org.apache.kafka.clients software.amazon.awssdk.services com.amazonaws.services com.jcraft.jsch org.apache.commons.net
      javax.mail.Transport jakarta.mail.Transport org.eclipse.aether.transport reactor.netty.http.client`,
    csharp: `RestSharp Flurl.Http Refit Grpc.Net.Client StackExchange.Redis NuGet.Protocol Octokit MailKit.Net Renci.SshNet FluentFTP
      RabbitMQ.Client Confluent.Kafka MongoDB.Driver Npgsql MySqlConnector Amazon.S3 Azure.Storage MQTTnet`,
    swift: "Alamofire AsyncHTTPClient Moya Starscream",
    ruby: "net/http net/ftp net/ssh net/smtp net/imap net/ldap redis redis-client httparty httpclient httpx excon faraday rest-client dalli bunny aws-sdk-s3",
    php: "Symfony.Contracts.HttpClient GuzzleHttp.Client GuzzleHttp.ClientInterface Psr.Http.Client Http.Client Predis PhpAmqpLib Aws.S3 Amp.Http.Client",
    c: "curl/curl.h winhttp.h wininet.h libssh2.h libssh/libssh.h hiredis/hiredis.h libpq-fe.h QNetworkAccessManager",
  }),
);

/** The client modules of a language, and a word that a file which imports one of them has. */
export function clientModulesFor(language: string): { modules: string[]; triggers: string[] } {
  const modules = CLIENT_MODULES.get(familyOf(language))?.split(/\s+/) ?? [];
  const spelled = (module: string) => {
    if (language === "php") return module.replaceAll(".", "\\");
    // Rust groups its imports in braces.
    return module.length > 2 ? (module.split("::")[0] ?? module) : `"${module}"`;
  };
  return { modules, triggers: modules.map(spelled) };
}
