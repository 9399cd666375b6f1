/// What web content does with a URL that it loads.
enum WebUse {
    /// Shows or applies it, as with a picture or a style sheet.
    case passive
    /// Runs it as a script, or shows it as a frame or as the app's start page.
    case active
}
