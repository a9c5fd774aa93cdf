import {
  type CallNode,
  codeOf,
  constantOf,
  dotted,
  fieldOf,
  importsAny,
  type Node,
  nameOf,
  type Project,
  receiverOf,
  textOf,
} from "../kit/index.ts";
import { callList } from "./call-table.ts";
import { defineEffect } from "./effect.ts";

export interface NetworkCall {
  library: string;
  /** The HTTP method in capitals, where the call shows it. */
  method?: string;
}

const VERBS = "get,post,put,patch,delete,head,request";
const GO_VERBS = "Get,Post,Put,Patch,Delete,Head,Do";

const clients = callList({
  go: `net/http.Client.{Get,Post,PostForm,Head,Do} net/http.DefaultClient.{Get,Post,Do} net/http.{NewRequest,NewRequestWithContext,Post,PostForm,Head}
    net.{Dial,DialTimeout,DialContext} tls.Dial grpc.{Dial,DialContext,NewClient} resty.{${GO_VERBS},Execute}
    go-retryablehttp.{${GO_VERBS},NewRequest} fasthttp.{Do,DoTimeout} websocket.{Dial,DialContext} smtp.{SendMail,Dial}
    ssh.Dial go-github.NewClient go-git.{PlainClone,Clone} config.LoadDefaultConfig`,
  python: `requests.{${VERBS},send,Session} httpx.{${VERBS},send,stream,Client,AsyncClient} aiohttp.{ClientSession,request}
    urllib.{urlopen,urlretrieve,build_opener} urllib3.{request,PoolManager} http.client.{HTTPConnection,HTTPSConnection}
    httpcore.{ConnectionPool,AsyncConnectionPool} socket.{create_connection,connect} asyncio.open_connection *.{sock_connect,create_connection} smtplib.{SMTP,SMTP_SSL}
    ftplib.FTP boto3.{client,resource} grpc.{secure_channel,insecure_channel} websockets.connect paramiko.connect pycurl.Curl niquests.{${VERBS}}`,
  javascript: `fetch globalThis.fetch window.fetch XMLHttpRequest WebSocket EventSource axios axios.{${VERBS},create} got got.{${VERBS},extend}
    ky ky.{${VERBS},create} superagent.{${VERBS}} undici.{fetch,request} ofetch.{ofetch,$fetch} needle.{${VERBS}} request
    http.request https.{get,request} http2.connect net.{connect,createConnection} tls.connect electron.net.{request,fetch}
    @octokit/rest.Octokit octokit.Octokit nodemailer.createTransport ioredis ioredis.Redis redis.createClient`,
  rust: `reqwest.{${VERBS},execute,builder} reqwest.Client.new ureq.{${VERBS},agent} TcpStream.{connect,connect_timeout} isahc.{${VERBS}}
    attohttpc.{${VERBS}} surf.{${VERBS}} curl.perform hyper.Client.{new,builder} hyper_util.Client.builder tungstenite.connect tokio_tungstenite.connect_async`,
  java: `HttpClient.{send,sendAsync,newHttpClient,newBuilder,execute} *.{openConnection,newCall} HttpClients.{createDefault,custom} java.net.Socket java.net.URL.{openStream,readText,readBytes}
    RestTemplate.{exchange,getForObject,getForEntity,postForObject,postForEntity} WebClient.{create,builder} RestClient.{create,builder}
    Retrofit.Builder OkHttpClient.Builder ManagedChannelBuilder.{forAddress,forTarget} io.ktor.client.{HttpClient,${VERBS}}`,
  csharp: `HttpClient TcpClient RestClient ClientWebSocket WebRequest.{Create,CreateHttp} WebClient.{DownloadString,DownloadFile,DownloadData,UploadFile}
    HttpClient.{GetAsync,PostAsync,PutAsync,PatchAsync,DeleteAsync,SendAsync,GetStringAsync,GetStreamAsync} *.{GetFromJsonAsync,PostAsJsonAsync}`,
  swift:
    "*.{dataTask,downloadTask,uploadTask,webSocketTask} URLSession.{data,download,upload,bytes} URLRequest AF.{request,download,upload} NWConnection",
  ruby: `Net.HTTP.{${VERBS},start,new,get_response,post_form} Faraday.{${VERBS},new} HTTParty.{${VERBS}} RestClient.{${VERBS}} HTTP.{${VERBS}}
    Excon.{${VERBS},new} Typhoeus.{${VERBS}} URI.open TCPSocket.{new,open} Octokit.Client.new`,
  php: `curl_exec curl_multi_exec fsockopen stream_socket_client GuzzleHttp.{${VERBS},send,sendAsync,requestAsync,Client} Facades.Http.{${VERBS}}
    HttpClient.{create,request} wp_remote_get wp_remote_post`,
  c: "curl_easy_perform curl_multi_perform getaddrinfo asio.{connect,async_connect} SSL_connect WinHttpSendRequest QNetworkRequest *.connectToHost cpr.{Get,Post,Put,Delete} httplib.Client",
});

/** `http.Get` shares its names with `Header.Get`, so it is matched as written. */
const AS_WRITTEN = /^http\.[Gg]et$/;
const METHOD = /^(?:Method)?(GET|POST|PUT|PATCH|DELETE|HEAD)(?:Async|Form|_form|For[A-Z][a-z]+|AsJsonAsync)?$/i;
const CLIENT_PART = /\b(?:headers?|cookies|params|query|json|data|interceptors)\b/i;

/** The HTTP method that a call names: in its own name, in an argument, or in an option. */
export function httpMethodOf(project: Project, call: CallNode): string | undefined {
  const option = (node: Node) =>
    node.kind === "object" || node === call ? fieldOf(node as CallNode, "method", "Method") : undefined;
  const candidates = [...call.args.slice(0, 3), ...[call, ...call.args].flatMap((node) => option(node) ?? [])];
  const spelled = candidates.map((node) => (node.kind === "member" ? node.name : (constantOf(project, node) ?? "")));
  return [...spelled, nameOf(call)]
    .map((word) => METHOD.exec(word)?.[1])
    .find(Boolean)
    ?.toUpperCase();
}

/** Qt has a `connect` too, so the file must include the socket header. */
const isSocketConnect = (call: CallNode) =>
  nameOf(call) === "connect" &&
  call.callee.kind === "name" &&
  call.args.length === 3 &&
  importsAny(codeOf(call), "sys/socket.h", "winsock2.h") !== undefined;

const readsRemoteFile = (project: Project, call: CallNode) =>
  /^(?:file_get_contents|fopen)$/.test(nameOf(call)) &&
  /^https?:/.test(call.args[0] ? textOf(project, call.args[0]) : "");

/** Outbound network calls, and the making of clients for them. */
export const networkCalls = defineEffect<NetworkCall>({
  triggers: [
    ...[
      "http.",
      "https.",
      "httpx",
      "httpc",
      "::HTTP",
      "HTTP.",
      "Http::",
      "request",
      "fetch",
      "axios",
      "got",
      "ky",
      "urllib",
    ],
    ...[
      "socket",
      "Dial",
      "reqwest",
      "ureq",
      "TcpStream",
      "TcpClient",
      "curl",
      "URLSession",
      "openConnection",
      "java.net.URL",
      "asio::",
      "file_get_contents",
      "newCall",
    ],
    ...[
      "Faraday",
      "HTTParty",
      "Excon",
      "Guzzle",
      "getaddrinfo",
      "grpc",
      "smtp",
      "boto3",
      "octokit",
      "WebClient",
      "resty",
      "redis",
    ],
  ],
  direct(project, node) {
    if (node.kind !== "call") return undefined;
    const isGet = /^get$/i.test(nameOf(node)) && AS_WRITTEN.test(dotted(node.callee));
    const library =
      isGet || readsRemoteFile(project, node)
        ? "http"
        : isSocketConnect(node)
          ? "socket"
          : clients(project, node)?.owner;
    if (!library || CLIENT_PART.test(dotted(receiverOf(node) ?? node.callee))) return undefined;
    return { library, method: httpMethodOf(project, node) };
  },
  wrapperName:
    /^(?:do_?|send_?|make_?|api_?|http_?)(?:request|get|post|put|patch|delete)$|^(?:request|fetch|download)/i,
  wrapped: (project, call, [first]) =>
    first && { library: first.library, method: httpMethodOf(project, call) ?? first.method },
});
