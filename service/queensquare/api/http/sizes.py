"""The sizes that decide how a body or an answer is handled."""

# A body up to this size takes a few tens of milliseconds at worst, so it needs no heavy slot.
QUICK_BODY_BYTES = 2 * 1024
# Up to these sizes the server moves a body or an answer without a thread, however slow the client.
SMALL_BODY_BYTES = 16 * 1024
SMALL_ANSWER_BYTES = 64 * 1024
# Reading a body may take 100 times its size in memory, so larger ones are read one at a time.
LARGE_BODY_BYTES = 2 * 2**20
# What an upload or a stream is taken to hold at least: its buffers, and its thread.
TRANSFER_BYTES = 2**20
