/** Real Kotlin: compiles and runs programs. Needs a JDK, and pom.xml's jars in $ORACLE_JARS. */

import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve, sep } from "node:path";
import { createInterface } from "node:readline";
import { type Outcome, observe, type Recording } from "../harness/recording.ts";

const HERE = import.meta.dirname;
const HANG_AFTER_MS = 15_000;
const BATCH_HANG_AFTER_MS = 300_000;
const COMPILERS = {
  jvm: "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
  js: "org.jetbrains.kotlin.cli.js.K2JSCompiler",
};

type CompileError = { line: number; message: string };

export interface Compiled {
  errors: CompileError[];
  out: string;
  classpath: string;
}

function jar(name: string): string {
  const folder = process.env.ORACLE_JARS;
  if (!folder) throw new Error("ORACLE_JARS is not set: use ./build.sh record or ./build.sh bench");
  return join(folder, `${name}.jar`);
}

function versions(): string {
  const pom = readFileSync(join(HERE, "pom.xml"), "utf8");
  const property = (name: string) => pom.match(`<${name}>(.*)</${name}>`)?.[1];
  return `Kotlin ${property("kotlin")}, kotlinx.coroutines ${property("coroutines")}`;
}

/** Lends a warm compiler to `use`. */
export function withOracle<T>(use: (oracle: Oracle) => Promise<T>): Promise<T> {
  return withOracleOnDemand(async (oracle) => use(await oracle()));
}

/** The compiler starts when it is first asked for. */
export async function withOracleOnDemand<T>(use: (oracle: () => Promise<Oracle>) => Promise<T>): Promise<T> {
  const scratch = mkdtempSync(join(tmpdir(), "coroscope-oracle-"));
  const support = join(scratch, "support");
  let compiler: ChildProcess | undefined;
  let started: Promise<Oracle> | undefined;
  const start = async () => {
    execFileSync("javac", ["--release", "17", "-d", support, join(HERE, "Tool.java")], { stdio: "inherit" });
    const classpath = [support, jar("*").replace(/\.jar$/, "")].join(delimiter);
    const flags = ["-Xmx2g", "-Dkotlin.environment.keepalive=true", "-cp", classpath];
    compiler = spawn("java", [...flags, "Tool", "compile"], { stdio: ["pipe", "pipe", "inherit"] });
    const oracle = new Oracle(scratch, support, compiler);
    await oracle.installAndroid();
    return oracle;
  };
  try {
    return await use(() => (started ??= start()));
  } finally {
    compiler?.stdin?.end();
    rmSync(scratch, { recursive: true });
  }
}

export class Oracle {
  readonly #scratch: string;
  readonly #support: string;
  readonly #compiler: ChildProcess;
  readonly #messages: AsyncIterator<string>;

  constructor(scratch: string, support: string, compiler: ChildProcess) {
    this.#scratch = scratch;
    this.#support = support;
    this.#compiler = compiler;
    this.#messages = createInterface(compiler.stdout as NodeJS.ReadableStream)[Symbol.asyncIterator]();
  }

  async installAndroid(): Promise<void> {
    const errors = await this.#compileInto(join(HERE, "android"), this.#support, this.#libraries(false));
    if (errors.length) throw new Error(`the Android stand-ins do not compile: ${JSON.stringify(errors)}`);
    const services = join(this.#support, "META-INF/services");
    mkdirSync(services, { recursive: true });
    const factory = join(services, "kotlinx.coroutines.internal.MainDispatcherFactory");
    writeFileSync(factory, "oracle.LooperDispatcherFactory\n");
  }

  async record(source: string, runs: number): Promise<Recording> {
    const recorded_on = versions();
    const program = await this.compile(source);
    if (program.errors.length) return { recorded_on, errors: program.errors };
    const debug = readFileSync(source, "utf8").startsWith("// debug");
    const seen = new Map<string, number>();
    for (let count = 0; count < runs; count++) {
      const outcome = launch(program, debug);
      const key = JSON.stringify(outcome);
      seen.set(key, (seen.get(key) ?? 0) + 1);
      if (outcome.exit === "hang") break;
    }
    const commonestFirst = [...seen].sort(([, a], [, b]) => b - a);
    return { recorded_on, debug, outcomes: commonestFirst.map(([key, seen]) => ({ ...JSON.parse(key), seen })) };
  }

  /** For a program that is known to compile: one run without debug mode, and one with it. */
  async runBothWays(source: string): Promise<{ plain: Outcome; debug: Outcome }> {
    const program = await this.compile(source);
    if (program.errors.length) throw new Error(`${source}: ${JSON.stringify(program.errors)}`);
    return { plain: launch(program, false, BATCH_HANG_AFTER_MS), debug: launch(program, true, BATCH_HANG_AFTER_MS) };
  }

  /** Gives the path of a file with this text, in a folder of its own that goes with the oracle. */
  file(name: string, text: string): string {
    const path = join(mkdtempSync(join(this.#scratch, "source")), name);
    writeFileSync(path, text);
    return path;
  }

  /** kotlinx-coroutines-test replaces Dispatchers.Main by merely being there, so only its users get it. */
  #libraries(forTests: boolean): string {
    const names = ["kotlinx-coroutines-core-jvm", "kotlin-stdlib", "kotlin-test"];
    if (forTests) names.push("kotlinx-coroutines-test-jvm");
    return [this.#support, ...names.map(jar)].join(delimiter);
  }

  async compile(source: string, moreJars: string[] = []): Promise<Compiled> {
    const out = mkdtempSync(join(this.#scratch, "program"));
    const forTests = readFileSync(source, "utf8").includes("kotlinx.coroutines.test");
    const libraries = [this.#libraries(forTests), ...moreJars].join(delimiter);
    return { errors: await this.#compileInto(source, out, libraries), out, classpath: out + delimiter + libraries };
  }

  #compileInto(source: string, out: string, classpath: string): Promise<CompileError[]> {
    const flags = ["-no-stdlib", "-no-reflect", "-module-name", basename(out)];
    return this.kotlinc("jvm", [resolve(source), "-d", out, "-cp", classpath, ...flags]);
  }

  async kotlinc(platform: keyof typeof COMPILERS, args: string[]): Promise<CompileError[]> {
    this.#compiler.stdin?.write(`${[COMPILERS[platform], "-nowarn", ...args].join("\t")}\n`);
    const errors: CompileError[] = [];
    for (;;) {
      const { done, value: message } = await this.#messages.next();
      if (done) throw new Error("the compiler died");
      const error = message.match(/\.kt:(\d+):\d+: error: (.*)/);
      if (error) errors.push({ line: Number(error[1]), message: error[2] as string });
      else if (message === "DONE OK" || (message.startsWith("DONE ") && errors.length)) return errors;
      else if (message.startsWith("DONE ")) throw new Error(`kotlinc ended with ${message}`);
    }
  }
}

export function entryClass(out: string): string {
  const hasMain = (file: string) => {
    const bytes = readFileSync(join(out, file));
    return bytes.includes("\x04main") && bytes.includes("([Ljava/lang/String;)V");
  };
  const files = readdirSync(out, { recursive: true, encoding: "utf8" });
  const candidates = files.filter((file) => /^[^$]+\.class$/.test(file) && hasMain(file));
  const entry = candidates.find((file) => file.endsWith("Kt.class")) ?? candidates[0];
  if (!entry) throw new Error("no entry point: main must return Unit");
  return entry.replace(/\.class$/, "").replaceAll(sep, ".");
}

/** For `java`, to run a program as it is recorded. */
export function launchArguments({ out, classpath }: Compiled, debug: boolean): string[] {
  const flags = [
    "-XX:+UseSerialGC",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dkotlinx.coroutines.fast.service.loader=false",
    ...(debug ? ["-Dkotlinx.coroutines.debug"] : []),
  ];
  return [...flags, "-cp", classpath, "Tool", "launch", entryClass(out)];
}

function launch(program: Compiled, debug: boolean, timeout = HANG_AFTER_MS): Outcome {
  const options = { encoding: "utf8", timeout, killSignal: "SIGKILL", maxBuffer: Infinity } as const;
  const { stdout, stderr, status, error } = spawnSync("java", launchArguments(program, debug), options);
  if (error && (error as NodeJS.ErrnoException).code !== "ETIMEDOUT") throw error;
  return observe(stdout, stderr, status ?? "hang");
}
