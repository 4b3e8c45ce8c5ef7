"""Entity linking, and the templates of direct orders. The process that sends commands never imports it."""
