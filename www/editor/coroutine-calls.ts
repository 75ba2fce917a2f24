/** The calls that start, move or suspend a coroutine stand out. */
export const COROUTINE_CALLS =
  /^(launch|async|runBlocking|runTest|withContext|coroutineScope|supervisorScope|withTimeout(OrNull)?|produce|delay|yield|await(All)?|join(All)?|cancelAndJoin|suspend(Cancellable)?Coroutine)$/;
