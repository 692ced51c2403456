pragma circom 2.1.0;

// One constraint for each of n steps. After the first few, every signal is as long as the order.
template Chain(n) {
  signal input start;
  signal input secret;
  signal output end;
  signal x[n + 1];
  x[0] <== start;
  for (var i = 0; i < n; i++) x[i + 1] <== (x[i] + secret) * (3 * x[i] + i + 1);
  end <== x[n];
}

// The same with no public signal.
template HiddenChain(n) {
  signal input start;
  signal input secret;
  _ <== Chain(n)(start, secret);
}
