#include "System.h"

int main(void) {
  load(@"https://sync.example.com/v2/notes");
  // A namespace, which is no endpoint.
  [NSURL URLWithString:@"http://www.w3.org/2000/svg"];
  return 0;
}
