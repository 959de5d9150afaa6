import createClient from "openapi-fetch";
import type { paths } from "./schema";
import type { Refusal } from "./types";

export const api = createClient<paths>();

interface Answer<T> {
  data?: T;
  /** A proxy between us and the server may answer with plain text. */
  error?: Refusal | string;
  response: Response;
}

/** The body of an answer, or an `Error` whose message is fit to show. */
export async function body<T>(request: Promise<Answer<T>>): Promise<T> {
  const { data, error, response } = await request.catch((cause: unknown) => {
    throw new Error("The server does not answer. Check that “curvebench serve” is running.", { cause });
  });
  if (response.ok) return data as T;
  const reason = typeof error === "object" ? error.error?.message : undefined;
  throw new Error(reason ?? `The server answered with status ${response.status}.`);
}
