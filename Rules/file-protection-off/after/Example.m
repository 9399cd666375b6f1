void save(NSData *data, NSString *path) {
  [data writeToFile:path options:NSDataWritingFileProtectionComplete error:0];
}
