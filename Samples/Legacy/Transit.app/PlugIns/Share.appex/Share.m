#include "System.h"

int main(void) {
  load(@"https://tickets.example.com/share");
  return 0;
}
