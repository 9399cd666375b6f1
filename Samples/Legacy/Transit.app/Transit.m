#include "System.h"

int main(void) {
  load(@"https://tickets.example.com/buy");
  load(@"http://timetable.example.org/%@/départs");
  SecTrustSetExceptions(0, 0);
  nw_connection_create(0, 0);
  return 0;
}
