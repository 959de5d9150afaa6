// Generated from the OpenAPI spec by `npm run client`. Do not edit.

export interface paths {
    "/api/catalogue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Catalogue */
        get: operations["get_catalogue"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/curves/parse": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Parse Curve
         * @description Check a pasted curve. The answer goes into a sweep's `curves`.
         */
        post: operations["parse_curve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/published": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Published */
        get: operations["get_published"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/peer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Peer
         * @description Another project's core, in each flow that measured it.
         */
        get: operations["get_peer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sweeps/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Sweep
         * @description What `launch_sweep` would queue. Nothing is stored.
         */
        post: operations["preview_sweep"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sweeps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Sweeps
         * @description Newest first.
         */
        get: operations["list_sweeps"];
        put?: never;
        /**
         * Launch Sweep
         * @description Queue every possible combination.
         */
        post: operations["launch_sweep"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sweeps/{sweep_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Sweep */
        get: operations["get_sweep"];
        put?: never;
        post?: never;
        /**
         * Delete Sweep
         * @description Stop and forget its jobs. Their results stay.
         */
        delete: operations["delete_sweep"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sweeps/{sweep_id}/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Jobs
         * @description Poll this for progress.
         */
        get: operations["list_jobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sweeps/{sweep_id}/results": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Sweep Results
         * @description What its jobs measured or reused, each result once, in the order of the jobs.
         */
        get: operations["list_sweep_results"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sweeps/{sweep_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Sweep
         * @description Cancel the jobs that are queued or running.
         */
        post: operations["cancel_sweep"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sweeps/{sweep_id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry Sweep
         * @description Queue the failed and cancelled jobs again.
         */
        post: operations["retry_sweep"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Job Log
         * @description The lines whose id is above `after`.
         */
        get: operations["get_job_log"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Job
         * @description For a queued or running job.
         */
        post: operations["cancel_job"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry Job
         * @description For a job that failed or was cancelled, or whose result was deleted.
         */
        post: operations["retry_job"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Job
         * @description Stop and forget the job. Its result stays.
         */
        delete: operations["delete_job"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/results": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Results
         * @description Newest first.
         */
        get: operations["list_results"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/results/{result_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Result
         * @description Its command is written afresh from its request.
         */
        get: operations["get_result"];
        put?: never;
        post?: never;
        /**
         * Delete Result
         * @description For a measured or imported result. Reference results stay.
         */
        delete: operations["delete_result"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/results/{result_id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Report
         * @description A tool's own report. `name` is one of the result's `reports`.
         */
        get: operations["get_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/results/{result_id}/fit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Device Fit
         * @description How the design fits each device. Empty for a result with no area.
         */
        get: operations["get_device_fit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/results/{result_id}/leakage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Leakage
         * @description The latest test of the result's design, operation, curve and protection. Empty if there is none.
         */
        get: operations["get_leakage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/results/{result_id}/schedule": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Schedule
         * @description The stored schedule, or else one compiled now, if the program is still the same.
         */
        get: operations["get_schedule"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/results/{result_id}/waveform": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Waveform
         * @description A VCD of the start of one job, simulated on request. The first for a design builds its model.
         */
        get: operations["get_waveform"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/results/{result_id}/core": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Core Offer */
        get: operations["get_core_offer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/results/{result_id}/core.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Core
         * @description The folder that the offer's command writes.
         */
        get: operations["get_core"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/stamp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Stamp
         * @description Poll this: it changes whenever a result, a host benchmark or a leakage test comes or goes.
         */
        get: operations["get_stamp"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/recorded": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Recorded
         * @description The area and clock on record for the Verilog of one cycles-only run, or of each.
         */
        get: operations["list_recorded"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/host-results": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Host Results
         * @description Newest first.
         */
        get: operations["list_host_results"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Export Results
         * @description A file to download. Only the JSON can be imported again.
         */
        post: operations["export_results"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Import Results
         * @description The body is the bytes of a JSON export. Either all of it is accepted, or none.
         */
        post: operations["import_results"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * BenchRequest
         * @description One measurement. It holds no path, so it means the same on any machine.
         */
        BenchRequest: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "engine" | "cluster" | "multiplier";
            /** Design */
            design: string;
            /** Bits */
            bits?: number | null;
            /** Curve */
            curve?: string | components["schemas"]["CurveParameters"] | null;
            /** Coords */
            coords?: string | null;
            /** Method */
            method?: string | null;
            /**
             * Randomise
             * @default false
             */
            randomise?: boolean;
            /**
             * Flow
             * @default xc7
             */
            flow?: string;
            /**
             * Seed
             * @default 1
             */
            seed?: number;
            /** Device */
            device?: string | null;
            /** Route Seed */
            route_seed?: number | null;
            /**
             * Op
             * @default mul
             */
            op?: string;
            /**
             * Protect
             * @default false
             */
            protect?: boolean;
        };
        /**
         * Catalogue
         * @description Everything that a sweep can be made of.
         */
        Catalogue: {
            /** Engines */
            engines: components["schemas"]["EngineEntry"][];
            /**
             * Aliases
             * @description The engine or cluster that each alias stands for.
             * @default {}
             */
            aliases?: {
                [key: string]: string;
            };
            /** Clusters */
            clusters: components["schemas"]["ClusterEntry"][];
            /** Multipliers */
            multipliers: components["schemas"]["MultiplierEntry"][];
            /** Ops */
            ops: components["schemas"]["OperationEntry"][];
            /** Curves */
            curves: components["schemas"]["CurveEntry"][];
            /** Coords */
            coords: string[];
            /**
             * Formulas
             * @description Those of `coords` that are plug-ins.
             * @default []
             */
            formulas?: string[];
            /**
             * Plugin Problems
             * @description Why a plug-in of this server is not on offer.
             * @default []
             */
            plugin_problems?: string[];
            /** Methods */
            methods: string[];
            /** Programs */
            programs: components["schemas"]["ProgramEntry"][];
            /** Flows */
            flows: components["schemas"]["FlowEntry"][];
            /** Devices */
            devices: components["schemas"]["DeviceEntry"][];
            limits: components["schemas"]["Limits"];
            /**
             * Link
             * @description Where this server runs the jobs it is given.
             * @enum {string}
             */
            link: "simulated" | "board";
        };
        /** ClusterEntry */
        ClusterEntry: {
            /** Name */
            name: string;
            /** Engines */
            engines: string[];
        };
        /**
         * CoreOffer
         * @description The AXI export of a run's design, with the run's curve and program.
         */
        CoreOffer: {
            /**
             * Name
             * @description Of its folder.
             */
            name: string;
            /**
             * Command
             * @description The shell command that writes the same folder.
             */
            command: string;
            /** Holds */
            holds: string;
        };
        /** CurveEntry */
        CurveEntry: {
            /** Name */
            name: string;
            /** Bits */
            bits: number;
        };
        /**
         * CurveParameters
         * @description A user's curve. Numbers are hex.
         */
        CurveParameters: {
            /** Name */
            name: string;
            /** P */
            p: string;
            /** A */
            a: string;
            /** B */
            b: string;
            /** Gx */
            gx: string;
            /** Gy */
            gy: string;
            /** N */
            n: string;
            /** H */
            h: string;
        };
        /**
         * Detail
         * @description The bulky part of a result, which lists leave out.
         */
        Detail: {
            /**
             * Phases
             * @default []
             */
            phases?: components["schemas"]["Phase"][];
            /**
             * Timelines
             * @default []
             */
            timelines?: components["schemas"]["Timeline"][];
            /**
             * Modules
             * @default []
             */
            modules?: components["schemas"]["ModuleArea"][];
            /**
             * Critical Path
             * @default []
             */
            critical_path?: components["schemas"]["PathStep"][];
            floorplan?: components["schemas"]["Floorplan"] | null;
            /**
             * Loads
             * @default []
             */
            loads?: components["schemas"]["EngineLoad"][];
            /**
             * Reports
             * @default {}
             */
            reports?: {
                [key: string]: string;
            };
        };
        /**
         * DeviceEntry
         * @description What an FPGA holds. Block RAM is in 36 Kb blocks.
         */
        DeviceEntry: {
            /** Name */
            name: string;
            /** Luts */
            luts: number;
            /** Ffs */
            ffs: number;
            /** Dsps */
            dsps: number;
            /** Brams */
            brams: number;
            /**
             * Routable
             * @default false
             */
            routable?: boolean;
        };
        /**
         * DeviceUse
         * @description One resource of an FPGA, and how much of it a design takes.
         */
        DeviceUse: {
            /** Resource */
            resource: string;
            /** Used */
            used: number;
            /** Available */
            available: number;
            /** Percent */
            percent: number;
        };
        /** EngineEntry */
        EngineEntry: {
            /** Name */
            name: string;
            /** Multiplier */
            multiplier: string;
            /** Lanes */
            lanes: number;
            /** Bits */
            bits: number;
            /** Divider */
            divider: boolean;
            /**
             * Plugin
             * @default false
             */
            plugin?: boolean;
            /**
             * Only Curves
             * @description Of a special-prime engine: those that it accepts.
             */
            only_curves?: string[] | null;
        };
        /**
         * EngineLoad
         * @description An engine's hardware counters over the batch.
         */
        EngineLoad: {
            /** Engine */
            engine: string;
            /** Jobs */
            jobs: number;
            /** Busy Cycles */
            busy_cycles: number;
            /** Idle Cycles */
            idle_cycles: number;
        };
        /** ExportRequest */
        ExportRequest: {
            /**
             * Format
             * @enum {string}
             */
            format: "csv" | "json" | "latex";
            /**
             * Ids
             * @description Results, in the order wanted. Null: all, and in JSON the host benchmarks too.
             */
            ids?: number[] | null;
            /**
             * Filters
             * @description What chose the results, in words. CSV and LaTeX say it.
             */
            filters?: string | null;
        };
        /**
         * FitOffer
         * @description A fit, and how much of it this server can measure.
         */
        FitOffer: {
            /** Device */
            device: string;
            /** Resources */
            resources: components["schemas"]["DeviceUse"][];
            /** Fits */
            fits: boolean;
            /** By Resources */
            by_resources: number;
            /** Engines That Fit */
            engines_that_fit: number;
            /** Design */
            design?: string | null;
            /** Ops Per S */
            ops_per_s?: number | null;
            /** @description Why `design` cannot be launched here. */
            refused: components["schemas"]["Problem"] | null;
            /** @description `design`, unless it is refused. */
            launchable: components["schemas"]["Launchable"] | null;
        };
        /**
         * Floorplan
         * @description Where a routed design lies. A tile is a column from the left and a row from the top.
         */
        Floorplan: {
            /** Width */
            width: number;
            /** Height */
            height: number;
            /** Regions */
            regions: components["schemas"]["Region"][];
        };
        /** FlowEntry */
        FlowEntry: {
            /** Name */
            name: string;
            /** Label */
            label: string | null;
            /** Summary */
            summary: string;
            /** Xilinx */
            xilinx: boolean;
            /**
             * Routes On Device
             * @default false
             */
            routes_on_device?: boolean;
            /** Missing */
            missing?: string | null;
        };
        /**
         * HostBatch
         * @description The figures at one batch size. The three shares of wall-clock time add up to 1.
         */
        HostBatch: {
            /** Batch */
            batch: number;
            /** Jobs */
            jobs: number;
            /** Ops Per S */
            ops_per_s: number;
            /** Median Ms */
            median_ms: number;
            /** P99 Ms */
            p99_ms: number;
            /** Host Share */
            host_share: number;
            /** Link Share */
            link_share: number;
            /** Engine Share */
            engine_share: number;
            /** Busy Share */
            busy_share?: number | null;
            /** Cycles Per Op */
            cycles_per_op?: number | null;
            /** Words Per Op */
            words_per_op?: number | null;
            /** Sent Words Per Op */
            sent_words_per_op?: number | null;
            /** Load Words */
            load_words?: number | null;
            /** Bus Accesses Per Word */
            bus_accesses_per_word?: number | null;
            /** Host Cpu Us Per Op */
            host_cpu_us_per_op?: number | null;
        };
        /**
         * ImportReport
         * @description How many results of an export were new, and how many were here already.
         */
        ImportReport: {
            /** Added */
            added: number;
            /** Duplicates */
            duplicates: number;
            /** Ids */
            ids: number[];
        };
        /**
         * Impossible
         * @description A combination that cannot be measured.
         */
        Impossible: {
            request: components["schemas"]["BenchRequest"];
            reason: components["schemas"]["Problem"];
        };
        /**
         * Job
         * @description One measurement in the queue.
         */
        Job: {
            /** Id */
            id: number;
            /** Sweep Id */
            sweep_id: number;
            request: components["schemas"]["BenchRequest"];
            /**
             * State
             * @enum {string}
             */
            state: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Step
             * @description What a running job is doing.
             */
            step: string | null;
            /**
             * Fraction
             * @description How much of that step is finished, if known.
             */
            fraction: number | null;
            /** Attempts */
            attempts: number;
            /**
             * Reused
             * @description Done by finding the result of the same work.
             */
            reused: boolean;
            /** Result Id */
            result_id: number | null;
            error: components["schemas"]["Problem"] | null;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
        };
        /**
         * JobCounts
         * @description How many jobs are in each state.
         */
        JobCounts: {
            /**
             * Queued
             * @default 0
             */
            queued?: number;
            /**
             * Running
             * @default 0
             */
            running?: number;
            /**
             * Done
             * @default 0
             */
            done?: number;
            /**
             * Failed
             * @default 0
             */
            failed?: number;
            /**
             * Cancelled
             * @default 0
             */
            cancelled?: number;
        };
        /**
         * Launchable
         * @description An engine or a cluster that this server can measure.
         */
        Launchable: {
            /** Design */
            design: string;
            /** Engines */
            engines: number;
            /**
             * Ops Per S
             * @description If each engine ran as the measured ones did.
             */
            ops_per_s: number | null;
        };
        /**
         * Leakage
         * @description Welch's fixed-against-random test on the secrets of an operation.
         */
        Leakage: {
            /** Traces */
            traces: number;
            /** Max T */
            max_t: number;
            /** Leaking Cycles */
            leaking_cycles: number;
            /** Design */
            design: string;
            /** Op */
            op: string;
            /** Curve */
            curve: string;
            /** Protect */
            protect: boolean;
            /** Seed */
            seed: number;
            window: components["schemas"]["Span"];
            /** Phases */
            phases: components["schemas"]["Span"][];
            /** Left Out */
            left_out: string[];
            /** Peaks */
            peaks: components["schemas"]["Peak"][];
            /**
             * Measured At
             * Format: date-time
             */
            measured_at: string;
        };
        /** Limits */
        Limits: {
            /** Jobs Per Sweep */
            jobs_per_sweep: number;
            /** Queue Length */
            queue_length: number;
            /** Request Bytes */
            request_bytes: number;
            /** Import Bytes */
            import_bytes: number;
            /** Engines Per Cluster */
            engines_per_cluster: number;
        };
        /**
         * LogLine
         * @description One line of a job's log. Ids only grow.
         */
        LogLine: {
            /** Id */
            id: number;
            /**
             * At
             * Format: date-time
             */
            at: string;
            /** Text */
            text: string;
        };
        /**
         * ModuleArea
         * @description The area of all `count` instances of a module, without the modules listed apart from it.
         */
        ModuleArea: {
            /** Name */
            name: string;
            /** Count */
            count: number;
            /** Luts */
            luts: number;
            /** Ffs */
            ffs: number;
            /** Dsps */
            dsps: number;
            /** Brams */
            brams: number;
        };
        /** MultiplierEntry */
        MultiplierEntry: {
            /** Name */
            name: string;
            /** Paper */
            paper: string;
            /** Summary */
            summary: string;
        };
        /** OperationEntry */
        OperationEntry: {
            /** Name */
            name: string;
            /**
             * Title
             * @description What one of them is called in full.
             */
            title: string;
            /**
             * Unit
             * @description And in a rate, where it takes an s.
             */
            unit: string;
            /**
             * Secret
             * @description Whether it can be randomised and protected.
             */
            secret: boolean;
            /**
             * Programmable
             * @description Whether it takes coordinates and a method.
             */
            programmable: boolean;
            /**
             * Fixed Base
             * @description Whether it runs on a comb unless its program is chosen.
             */
            fixed_base: boolean;
            /**
             * Curve
             * @description Its own curve, if it takes no other.
             */
            curve: string | null;
        };
        /** Paper */
        Paper: {
            /** Key */
            key: string;
            /** Citation */
            citation: string;
            /** Venue */
            venue: string;
            /**
             * Year
             * @description Null for a page that is kept up to date.
             */
            year: number | null;
        };
        /**
         * PastedCurve
         * @description A curve as JSON, or as `openssl ecparam` writes it in text or PEM, and what to call it.
         */
        PastedCurve: {
            /**
             * Name
             * @description Null: the name in `text`.
             */
            name?: string | null;
            /** Text */
            text: string;
        };
        /**
         * PathStep
         * @description One cell on the critical path.
         */
        PathStep: {
            /** Cell */
            cell: string;
            /** Kind */
            kind: string;
            /** Arrival Ns */
            arrival_ns: number;
            /** Wire Ns */
            wire_ns?: number | null;
            /** Tile */
            tile?: number[] | null;
        };
        /**
         * Peak
         * @description The highest |t| of a stretch of cycles.
         */
        Peak: {
            /** Cycle */
            cycle: number;
            /** T */
            t: number;
        };
        /**
         * PeerFigures
         * @description Another project's core, measured here in one flow. An op is one k * P.
         */
        PeerFigures: {
            /** Design */
            design: string;
            /**
             * Source
             * @description The package that it was taken from.
             */
            source: string;
            /** Curve */
            curve: string;
            /** Cycles */
            cycles: number;
            /** Verified */
            verified: number;
            /** Flow */
            flow: string;
            /** Flow Label */
            flow_label: string;
            /** Device */
            device: string | null;
            /**
             * Unrouted
             * @description Why it has no routed area or clock.
             */
            unrouted: string | null;
            /** Luts */
            luts: number | null;
            /** Ffs */
            ffs: number | null;
            /** Dsps */
            dsps: number | null;
            /** Brams */
            brams: number | null;
            /** Fmax Mhz */
            fmax_mhz: number | null;
            /** Hold Slack Ns */
            hold_slack_ns?: number | null;
            /** Latency Us */
            latency_us: number | null;
            /** Ops Per S */
            ops_per_s: number | null;
            /** Ops Per S Per Klut */
            ops_per_s_per_klut: number | null;
            /** Ops Per S Per Dsp */
            ops_per_s_per_dsp: number | null;
        };
        /**
         * Phase
         * @description The cycles of one operation spent in one part of its program.
         */
        Phase: {
            /** Name */
            name: string;
            /** Cycles */
            cycles: number;
        };
        /**
         * Plan
         * @description The jobs that a spec would queue, and the combinations that it would leave out.
         */
        Plan: {
            /** Jobs */
            jobs: components["schemas"]["BenchRequest"][];
            /** Impossible */
            impossible: components["schemas"]["Impossible"][];
        };
        /**
         * Problem
         * @description A refusal or failure: a stable kebab-case code, and the cause in words.
         */
        Problem: {
            /** Code */
            code: string;
            /** Message */
            message: string;
        };
        /**
         * ProgramEntry
         * @description A pair of coordinates and method. An impossible pair has a `reason` and no `constant_time`.
         */
        ProgramEntry: {
            /** Coords */
            coords: string;
            /** Method */
            method: string;
            /** Constant Time */
            constant_time: boolean | null;
            /** Reason */
            reason: string | null;
        };
        /**
         * Provenance
         * @description What it takes to get the same figures again.
         */
        Provenance: {
            /** Commit */
            commit: string | null;
            /** Verilog Hash */
            verilog_hash: string | null;
            /** Program Hash */
            program_hash?: string | null;
            /** Flow Hash */
            flow_hash?: string | null;
            /** Tools */
            tools: {
                [key: string]: string;
            };
            /** Flags */
            flags: {
                [key: string]: string;
            };
            /** Seed */
            seed: number;
            /** Command */
            command: string;
        };
        /**
         * Published
         * @description The papers' figures.
         */
        Published: {
            /**
             * Version
             * @constant
             */
            version: 1;
            /** Papers */
            papers: components["schemas"]["Paper"][];
            /** Figures */
            figures: components["schemas"]["PublishedFigure"][];
        };
        /**
         * PublishedFigure
         * @description One row of a paper, as printed. Null means that the paper does not say.
         */
        PublishedFigure: {
            /**
             * Paper
             * @description The `key` of a paper.
             */
            paper: string;
            /**
             * Source
             * @description The table or section.
             */
            source: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "engine" | "cluster" | "multiplier";
            /** Design */
            design: string;
            /** Device */
            device: string;
            /**
             * Speed Grade
             * @description As in the part number that the paper gives.
             */
            speed_grade?: string | null;
            /**
             * Tool
             * @description The vendor's tool, where the paper names it.
             */
            tool?: string | null;
            /**
             * Routed
             * @description True where the clock is said to be after place and route, or ran on a board.
             */
            routed?: boolean | null;
            /**
             * Multiplier
             * @description The multiplier of ours that builds the same idea.
             */
            multiplier?: string | null;
            /**
             * Op
             * @description What `cycles` counts, unless the design is a bare multiplier.
             * @default mul
             */
            op?: string;
            /**
             * Protect
             * @description Whether it has countermeasures against power analysis.
             * @default false
             */
            protect?: boolean;
            /** Coords */
            coords?: string | null;
            /**
             * Curve
             * @description Null: any curve of this width.
             */
            curve?: string | null;
            /** Bits */
            bits: number;
            /** Lanes */
            lanes?: number | null;
            /**
             * Engines
             * @default 1
             */
            engines?: number;
            /** Cycles */
            cycles?: number | null;
            /** Fmax Mhz */
            fmax_mhz?: number | null;
            /** Latency Us */
            latency_us?: number | null;
            /** Ops Per S */
            ops_per_s?: number | null;
            /** Ops Per S Per Klut */
            ops_per_s_per_klut?: number | null;
            /**
             * Area
             * @description In `area_unit`. Only LUT6 compares with our LUTs.
             */
            area?: number | null;
            /** Area Unit */
            area_unit?: ("LUT6" | "LUT4" | "ALM") | null;
            /** Ffs */
            ffs?: number | null;
            /** Dsps */
            dsps?: number | null;
            /**
             * Brams
             * @description In 36 Kb blocks: two of 18 Kb count as one.
             */
            brams?: number | null;
            /** Note */
            note?: string | null;
            /**
             * Inconsistent
             * @description Where the paper's own figures disagree.
             * @default []
             */
            inconsistent?: string[];
        };
        /**
         * Recorded
         * @description An earlier synthesis of the same Verilog, and what the run's own cycles come to at its clock.
         */
        Recorded: {
            /**
             * Origin
             * @enum {string}
             */
            origin: "measured" | "reference" | "imported";
            /** Flow */
            flow: string;
            /** Device */
            device: string | null;
            /** Route Seed */
            route_seed: number | null;
            /** Luts */
            luts: number | null;
            /** Ffs */
            ffs: number | null;
            /** Dsps */
            dsps: number | null;
            /** Brams */
            brams: number | null;
            /** Fmax Mhz */
            fmax_mhz: number;
            /**
             * Hold Slack Ns
             * @description Below 0, the route works at no clock.
             */
            hold_slack_ns?: number | null;
            /**
             * Result Id
             * @description The cycles-only run.
             */
            result_id: number;
            /** Flow Label */
            flow_label: string;
            /** Latency Us */
            latency_us: number | null;
            /** Ops Per S */
            ops_per_s: number | null;
            /** Ops Per S Per Klut */
            ops_per_s_per_klut: number | null;
            /** Ops Per S Per Dsp */
            ops_per_s_per_dsp: number | null;
        };
        /**
         * Refusal
         * @description The body of every error.
         */
        Refusal: {
            error: components["schemas"]["Problem"];
        };
        /**
         * Region
         * @description The tiles in which one module has more cells than any other.
         */
        Region: {
            /** Module */
            module: string;
            /** Tiles */
            tiles: number[][];
        };
        /**
         * ResultRow
         * @description A stored result without its bulk.
         */
        ResultRow: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "engine" | "cluster" | "multiplier";
            /** Design */
            design: string;
            /** Multiplier */
            multiplier: string | null;
            /** Lane Hash */
            lane_hash?: string | null;
            /**
             * Special Prime
             * @default false
             */
            special_prime?: boolean;
            /** Lanes */
            lanes: number | null;
            /** Bits */
            bits: number;
            /** Engines */
            engines: number;
            /**
             * Op
             * @default mul
             */
            op?: string;
            /**
             * Protect
             * @default false
             */
            protect?: boolean;
            /** Curve */
            curve: string | null;
            /** Coords */
            coords: string | null;
            /** Method */
            method: string | null;
            /** Variant */
            variant?: string | null;
            /** Formula Hash */
            formula_hash?: string | null;
            /**
             * Randomise
             * @default false
             */
            randomise?: boolean;
            /** Constant Time */
            constant_time: boolean;
            /** Cycles */
            cycles: number;
            /** Interval */
            interval?: number | null;
            /** Verified */
            verified: number;
            /** Netlist Verified */
            netlist_verified?: number | null;
            /**
             * Interleaved
             * @default 0
             */
            interleaved?: number;
            /**
             * Fell Back
             * @default false
             */
            fell_back?: boolean;
            /** Table Registers */
            table_registers?: number | null;
            /** Table Bytes */
            table_bytes?: number | null;
            /** Load Cycles */
            load_cycles?: number | null;
            /** Luts */
            luts: number | null;
            /** Ffs */
            ffs: number | null;
            /** Dsps */
            dsps: number | null;
            /** Brams */
            brams: number | null;
            /** Divider Luts */
            divider_luts?: number | null;
            /** Fmax Mhz */
            fmax_mhz: number | null;
            /** Flow */
            flow: string;
            /** Flow Label */
            flow_label: string | null;
            /** Device */
            device?: string | null;
            /** Speed Grade */
            speed_grade?: string | null;
            /** Route Seed */
            route_seed?: number | null;
            /** Logic Fmax Mhz */
            logic_fmax_mhz?: number | null;
            /** Hold Slack Ns */
            hold_slack_ns?: number | null;
            /**
             * Old Delays
             * @default false
             */
            old_delays?: boolean;
            /** Unrouted */
            unrouted?: string | null;
            /** Latency Us */
            latency_us: number | null;
            /** Ops Per S */
            ops_per_s: number | null;
            /** Ops Per S Per Klut */
            ops_per_s_per_klut: number | null;
            /** Ops Per S Per Dsp */
            ops_per_s_per_dsp: number | null;
            /**
             * Link
             * @default simulated
             * @enum {string}
             */
            link?: "simulated" | "board";
            /** Simulated Ops Per S */
            simulated_ops_per_s?: number | null;
            /**
             * Measured At
             * Format: date-time
             */
            measured_at: string;
            /** Id */
            id: number;
            /**
             * Origin
             * @enum {string}
             */
            origin: "measured" | "reference" | "imported";
            /** Curve Id */
            curve_id: string | null;
        };
        /**
         * Slot
         * @description One operation in a schedule.
         */
        Slot: {
            /** Track */
            track: string;
            /** Op */
            op: string;
            /** Start */
            start: number;
            /** Cycles */
            cycles: number;
        };
        /**
         * Span
         * @description Cycles, counted from the first word of a job's request.
         */
        Span: {
            /** Name */
            name: string;
            /** First */
            first: number;
            /** Last */
            last: number;
        };
        /**
         * StoredHostResult
         * @description A stored host benchmark.
         */
        StoredHostResult: {
            /** Design */
            design: string;
            /** Curve */
            curve: string;
            /**
             * Link
             * @enum {string}
             */
            link: "simulated" | "board";
            /** Host */
            host?: ("python" | "c" | "openssl") | null;
            /**
             * Ops
             * @default [
             *       "mul"
             *     ]
             */
            ops?: string[];
            /**
             * Protected
             * @default false
             */
            protected?: boolean;
            /** Verified */
            verified: number;
            /** Batches */
            batches: components["schemas"]["HostBatch"][];
            /** Openssl Ops Per S */
            openssl_ops_per_s: number | null;
            /**
             * Measured At
             * Format: date-time
             */
            measured_at: string;
            provenance: components["schemas"]["Provenance"];
            /** Id */
            id: number;
            /**
             * Origin
             * @enum {string}
             */
            origin: "measured" | "reference" | "imported";
        };
        /**
         * StoredResult
         * @description A stored result. `detail.reports` is left empty: `reports` names them, to be asked for one by one.
         */
        StoredResult: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "engine" | "cluster" | "multiplier";
            /** Design */
            design: string;
            /** Multiplier */
            multiplier: string | null;
            /** Lane Hash */
            lane_hash?: string | null;
            /**
             * Special Prime
             * @default false
             */
            special_prime?: boolean;
            /** Lanes */
            lanes: number | null;
            /** Bits */
            bits: number;
            /** Engines */
            engines: number;
            /**
             * Op
             * @default mul
             */
            op?: string;
            /**
             * Protect
             * @default false
             */
            protect?: boolean;
            /** Curve */
            curve: string | null;
            /** Coords */
            coords: string | null;
            /** Method */
            method: string | null;
            /** Variant */
            variant?: string | null;
            /** Formula Hash */
            formula_hash?: string | null;
            /**
             * Randomise
             * @default false
             */
            randomise?: boolean;
            /** Constant Time */
            constant_time: boolean;
            /** Cycles */
            cycles: number;
            /** Interval */
            interval?: number | null;
            /** Verified */
            verified: number;
            /** Netlist Verified */
            netlist_verified?: number | null;
            /**
             * Interleaved
             * @default 0
             */
            interleaved?: number;
            /**
             * Fell Back
             * @default false
             */
            fell_back?: boolean;
            /** Table Registers */
            table_registers?: number | null;
            /** Table Bytes */
            table_bytes?: number | null;
            /** Load Cycles */
            load_cycles?: number | null;
            /** Luts */
            luts: number | null;
            /** Ffs */
            ffs: number | null;
            /** Dsps */
            dsps: number | null;
            /** Brams */
            brams: number | null;
            /** Divider Luts */
            divider_luts?: number | null;
            /** Fmax Mhz */
            fmax_mhz: number | null;
            /** Flow */
            flow: string;
            /** Flow Label */
            flow_label: string | null;
            /** Device */
            device?: string | null;
            /** Speed Grade */
            speed_grade?: string | null;
            /** Route Seed */
            route_seed?: number | null;
            /** Logic Fmax Mhz */
            logic_fmax_mhz?: number | null;
            /** Hold Slack Ns */
            hold_slack_ns?: number | null;
            /**
             * Old Delays
             * @default false
             */
            old_delays?: boolean;
            /** Unrouted */
            unrouted?: string | null;
            /** Latency Us */
            latency_us: number | null;
            /** Ops Per S */
            ops_per_s: number | null;
            /** Ops Per S Per Klut */
            ops_per_s_per_klut: number | null;
            /** Ops Per S Per Dsp */
            ops_per_s_per_dsp: number | null;
            /**
             * Link
             * @default simulated
             * @enum {string}
             */
            link?: "simulated" | "board";
            /** Simulated Ops Per S */
            simulated_ops_per_s?: number | null;
            /**
             * Measured At
             * Format: date-time
             */
            measured_at: string;
            request: components["schemas"]["BenchRequest"];
            provenance: components["schemas"]["Provenance"];
            detail: components["schemas"]["Detail"];
            /** Id */
            id: number;
            /**
             * Origin
             * @enum {string}
             */
            origin: "measured" | "reference" | "imported";
            /** Curve Id */
            curve_id: string | null;
            /** Reports */
            reports: string[];
        };
        /**
         * SweepSpec
         * @description Sets of settings. A sweep measures every possible combination of them.
         */
        SweepSpec: {
            /**
             * Version
             * @default 1
             * @constant
             */
            version?: 1;
            /**
             * Name
             * @default sweep
             */
            name?: string;
            /**
             * Engines
             * @default []
             */
            engines?: string[];
            /**
             * Clusters
             * @default []
             */
            clusters?: string[];
            /**
             * Multipliers
             * @description Bare multipliers, which take no curve or program.
             * @default []
             */
            multipliers?: string[];
            /**
             * Bits
             * @description Widths of bare multipliers.
             * @default [
             *       256
             *     ]
             */
            bits?: number[];
            /**
             * Ops
             * @description Each leaves out the settings that do not bear on it.
             * @default [
             *       "mul"
             *     ]
             */
            ops?: string[];
            /**
             * Curves
             * @default [
             *       "P-256"
             *     ]
             */
            curves?: (string | components["schemas"]["CurveParameters"])[];
            /**
             * Coords
             * @description Empty: the default of each engine.
             * @default []
             */
            coords?: string[];
            /**
             * Methods
             * @description Empty: the default of each engine.
             * @default []
             */
            methods?: string[];
            /**
             * Randomise
             * @default [
             *       false
             *     ]
             */
            randomise?: boolean[];
            /**
             * Protect
             * @default [
             *       false
             *     ]
             */
            protect?: boolean[];
            /**
             * Flows
             * @default [
             *       "xc7"
             *     ]
             */
            flows?: string[];
            /**
             * Seed
             * @default 1
             */
            seed?: number;
            /**
             * Devices
             * @description For the flow xc7-routed. Empty: the XC7Z020.
             * @default []
             */
            devices?: string[];
            /**
             * Route Seeds
             * @description For the flow xc7-routed. Empty: 1.
             * @default []
             */
            route_seeds?: number[];
        };
        /** SweepStatus */
        SweepStatus: {
            /** Id */
            id: number;
            spec: components["schemas"]["SweepSpec"];
            /**
             * Link
             * @description Only a server with a link command runs the jobs for a board.
             * @enum {string}
             */
            link: "simulated" | "board";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            counts: components["schemas"]["JobCounts"];
            /**
             * Deleted Results
             * @description How many of the jobs that are done have lost their result.
             */
            deleted_results: number;
        };
        /**
         * Timeline
         * @description The schedule of one block of a program.
         */
        Timeline: {
            /** Name */
            name: string;
            /** Cycles */
            cycles: number;
            /** Lower Bound */
            lower_bound: number;
            /** Slots */
            slots: components["schemas"]["Slot"][];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    get_catalogue: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalogue"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    parse_curve: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PastedCurve"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CurveParameters"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_published: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Published"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_peer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PeerFigures"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    preview_sweep: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SweepSpec"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Plan"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    list_sweeps: {
        parameters: {
            query?: {
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SweepStatus"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    launch_sweep: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SweepSpec"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SweepStatus"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_sweep: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                sweep_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SweepStatus"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    delete_sweep: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                sweep_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    list_jobs: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                sweep_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    list_sweep_results: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                sweep_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ResultRow"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    cancel_sweep: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                sweep_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SweepStatus"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    retry_sweep: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                sweep_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SweepStatus"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_job_log: {
        parameters: {
            query?: {
                after?: number;
            };
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LogLine"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    cancel_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    retry_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    delete_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    list_results: {
        parameters: {
            query?: {
                kind?: ("engine" | "cluster" | "multiplier") | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ResultRow"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_result: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                result_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredResult"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    delete_result: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                result_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_report: {
        parameters: {
            query: {
                name: string;
            };
            header?: never;
            path: {
                result_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_device_fit: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                result_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FitOffer"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_leakage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                result_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leakage"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                result_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Timeline"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_waveform: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                result_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_core_offer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                result_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CoreOffer"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_core: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                result_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    get_stamp: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    list_recorded: {
        parameters: {
            query?: {
                result_id?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recorded"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    list_host_results: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredHostResult"][];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    export_results: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExportRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/json": unknown;
                    "application/x-tex": unknown;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    import_results: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReport"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
}
