"""One small file, read many times: callbacks against promises against await.

Its JSON has these keys, beside the `benchmark`, `tables` and `targets` of every report:

format       1
environment  date, system, processor, cores and versions; `open_files_limit`; `in_flight_cap` and
             `browser_in_flight_cap`, or null; `browser_file`
queue_order  the order of process.nextTick, a promise, setTimeout and setImmediate, queued from a
             read's `callback` and from its `promise`
variants     one entry for each variant and control:
    host, language   browser, node or native; python, javascript or go
    style, order     callback, promise, await or a control's name; parallel or sequential
    reads            in each sample
    max_in_flight    the most reads that were asked for and not yet answered; null without a time
    median_ms, samples_ms    null and empty without a time
    low_ms, high_ms, spread  the quartiles, and their distance as a share of the median, if timed
    status, note     ok, failed or not run; the cause, or the cap that applied

The talk's node.json lacks the browser's part, and has `mistakes`: `callbacks-mistakes` on Node.
"""
