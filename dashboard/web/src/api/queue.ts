import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { isActive, unfinished } from "../model/jobs";
import { api, body } from "./client";
import type { SweepSpec } from "./types";

export type QueueAction = "cancel" | "retry" | "delete";

const QUEUE = ["queue"];
const BUSY_POLL_MS = 1000;
/** `curvebench sweep` shares the queue, so an idle one can change too. */
const IDLE_POLL_MS = 5000;

const pollEvery = (busy: boolean | undefined) => (busy ? BUSY_POLL_MS : IDLE_POLL_MS);

export const useSweeps = () =>
  useQuery({
    queryKey: [...QUEUE, "sweeps"],
    queryFn: () => body(api.GET("/api/sweeps", { params: { query: { limit: 1000 } } })),
    refetchInterval: ({ state }) => pollEvery(state.data?.some((sweep) => unfinished(sweep) > 0)),
  });

export const useJobs = (sweepId: number) =>
  useQuery({
    queryKey: [...QUEUE, "jobs", sweepId],
    queryFn: () => body(api.GET("/api/sweeps/{sweep_id}/jobs", { params: { path: { sweep_id: sweepId } } })),
    refetchInterval: ({ state }) => pollEvery(state.data?.some(isActive)),
  });

/** `live` is in the key so that the last lines are fetched when the job ends. */
export const useJobLog = (jobId: number, live: boolean) =>
  useQuery({
    queryKey: [...QUEUE, "log", jobId, live],
    queryFn: () => body(api.GET("/api/jobs/{job_id}/log", { params: { path: { job_id: jobId } } })),
    refetchInterval: live && BUSY_POLL_MS,
    placeholderData: keepPreviousData,
  });

export const usePlan = (spec: SweepSpec, enabled: boolean) =>
  useQuery({
    queryKey: ["plan", spec],
    queryFn: () => body(api.POST("/api/sweeps/preview", { body: spec })),
    placeholderData: keepPreviousData,
    enabled,
  });

function useQueueChange<Input, Output>(mutationFn: (input: Input) => Promise<Output>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => client.invalidateQueries({ queryKey: QUEUE }) });
}

export const useLaunch = () =>
  useQueueChange((spec: SweepSpec) => body(api.POST("/api/sweeps", { body: spec })));

export const useSweepAction = (id: number) =>
  useQueueChange(async (action: QueueAction) => {
    const options = { params: { path: { sweep_id: id } } };
    if (action === "delete") await body(api.DELETE("/api/sweeps/{sweep_id}", options));
    else await body(api.POST(`/api/sweeps/{sweep_id}/${action}`, options));
  });

export const useJobAction = (id: number) =>
  useQueueChange(async (action: QueueAction) => {
    const options = { params: { path: { job_id: id } } };
    if (action === "delete") await body(api.DELETE("/api/jobs/{job_id}", options));
    else await body(api.POST(`/api/jobs/{job_id}/${action}`, options));
  });
