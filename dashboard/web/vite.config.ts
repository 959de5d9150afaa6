import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react()],
  // Plotly's partial bundle is one chunk of about 1.5 MB.
  build: { chunkSizeWarningLimit: 1600, assetsInlineLimit: 0, reportCompressedSize: false },
  test: { include: ["src/**/*.test.ts"] },
});
