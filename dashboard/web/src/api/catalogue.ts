import { useMutation, useQuery } from "@tanstack/react-query";
import { useCallback } from "react";
import { api, body } from "./client";

export const useCatalogue = () =>
  useQuery({ queryKey: ["catalogue"], queryFn: () => body(api.GET("/api/catalogue")), staleTime: Infinity });

export const usePublished = (enabled: boolean) =>
  useQuery({
    queryKey: ["published"],
    queryFn: () => body(api.GET("/api/published")),
    staleTime: Infinity,
    enabled,
  });

export const useCurveParser = () =>
  useMutation({
    mutationFn: (pasted: { name: string; text: string }) =>
      body(api.POST("/api/curves/parse", { body: pasted })),
  });

/** Tells whether a flow counts the cells of the catalogue's devices, which are all Xilinx's. */
export function useCountsXilinxCells() {
  const flows = useCatalogue().data?.flows;
  return useCallback((flow: string) => !!flows?.some(({ name, xilinx }) => xilinx && name === flow), [flows]);
}
