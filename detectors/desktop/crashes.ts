import type { FactDetector } from "../kit/index.ts";
import { searchUses, type Usage } from "../signs/usage.ts";

const REPORTERS: Usage[] = [
  { label: "Electron's crashReporter", triggers: ["crashReporter"], calls: /(?:^|\.)crashReporter\.start$/ },
  {
    label: "Sentry",
    triggers: ["sentry"],
    calls: /^(?:(?:Sentry(?:SDK|Sdk)?|sentry(?:_sdk)?)\.(?:[iI]nit|start)|sentry_init)$|\.(?:Use|Add)Sentry$/,
    uses: /^@sentry\/electron|^tauri[-_]plugin[-_]sentry/,
  },
  { label: "Crashpad", triggers: ["crashpad"], calls: /\.StartHandler$/ },
  { label: "Breakpad", triggers: ["breakpad"], calls: /(?:^|\.)ExceptionHandler$/ },
  { label: "Crashlytics", triggers: ["Crashlytics"], uses: /Crashlytics$/ },
  { label: "MetricKit", triggers: ["crashDiagnostics"], reads: /\.crashDiagnostics$/ },
  { label: "App Center", triggers: ["AppCenter"], uses: /^(?:AppCenterCrashes|Microsoft\.AppCenter\.Crashes)$/ },
  { label: "Bugsnag", triggers: ["bugsnag"], calls: /^[Bb]ugsnag\.(?:start|Start|[cC]onfigure)$/ },
  {
    label: "Bugsnag",
    languages: ["csharp"],
    triggers: ["Bugsnag"],
    from: /^Bugsnag$/,
    calls: /^(?:Bugsnag\.)?Client$/,
  },
  {
    label: "Rollbar",
    triggers: ["Rollbar"],
    calls: /^Rollbar(?:\.init\w{0,30}|Locator\.RollbarInstance\.Configure)?$/,
  },
  { label: "KCrash", triggers: ["KCrash"], calls: /^KCrash\.(?:initialize|setDrKonqiEnabled)$/ },
  { label: "NBug", triggers: ["NBug"], reads: /^(?:NBug\.)?Handler\.\w{0,30}Exception$/ },
  { label: "CrashRpt", triggers: ["crInstall"], calls: /^crInstall[AW]?$/ },
  {
    label: "HockeyApp",
    triggers: ["BITHockeyManager", "HockeyClient"],
    calls: /^(?:BITHockeyManager\.shared|HockeyClient\.Current\.Configure)$/,
  },
  { label: "Bugly", triggers: ["Bugly"], calls: /^Bugly\.start$/ },
  { label: "Honeybadger", triggers: ["honeybadger"], calls: /^[Hh]oneybadger\.[cC]onfigure$/ },
  {
    label: "Datadog",
    triggers: ["CrashReporting.enable", "datadogRum"],
    calls: /^(?:CrashReporting\.enable|datadogRum\.init)$/,
  },
  {
    label: "a crash reporter",
    triggers: [
      "PLCrashReporter",
      "KSCrash",
      "bugsplat",
      "Raygun",
      "Exceptionless",
      "BacktraceClient",
      "minidumper",
      "crashInstall",
      "ReportCrash",
    ],
    calls:
      /^(?:PLCrashReporter|KSCrash\.\w{1,20}|BugSplat(?:\.\w{1,20}){0,2}|RaygunClient|ExceptionlessClient\.Default\.(?:Startup|Register)|BacktraceClient|minidumper\.\w{1,20}\.\w{1,20}|ReportCrash)$/,
  },
];

export const crashReports: FactDetector = {
  id: "desktop.crash-reports",
  detect: (project, { files }) => searchUses(project, { files, usages: REPORTERS }),
};
