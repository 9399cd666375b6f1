id decode(NSData *data) {
  return [NSKeyedUnarchiver unarchivedObjectOfClass:[NSString class] fromData:data error:0];
}
