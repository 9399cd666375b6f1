#include "System.h"

int main(void) {
  load(@"https://example.com/catalogue");
  load(@"http://api.example.com/v1/login?api_key=0123456789abcdef");
  load(@"https://metrics.example.net/collect");
  [WKWebView new];
  return 0;
}
