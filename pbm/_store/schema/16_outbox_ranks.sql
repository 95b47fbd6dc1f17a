-- Answers take the rank 2, below alerts. See `Rank` in _mail/outbound/outbox_order.py.
UPDATE outbox SET urgent = 3 WHERE urgent = 2;
UPDATE outbox_queues SET urgent = 3 WHERE urgent = 2;
