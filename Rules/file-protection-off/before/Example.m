void save(NSData *data, NSString *path) {
  [data writeToFile:path options:NSDataWritingFileProtectionNone error:0];
}
