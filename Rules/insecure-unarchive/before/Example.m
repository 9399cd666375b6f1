id decode(NSData *data) {
  return [NSKeyedUnarchiver unarchiveObjectWithData:data];
}
