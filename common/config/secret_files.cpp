#include "common/config/secret_files.h"

#include "common/base/json.h"

#include <algorithm>
#include <regex>
#include <set>

namespace thresher {
namespace {

constexpr auto nowhere = std::string_view::npos;
/// Room for the longest key in PEM.
constexpr std::size_t longestValue = std::size_t{16} << 10U;

std::string_view withoutBlanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// The last word, so that `export`, `#`, `$env:` and a byte order mark fall away.
std::string variableNameIn(std::string_view left) {
    left = left.substr(0, left.find_last_not_of(" \t\"'") + 1);
    const auto before = left.find_last_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-");
    return std::string(left.substr(before + 1));
}

/// `rest` goes on past the line's end, since a value in quotes may.
std::set<std::string> readingsOfValue(std::string_view rest) {
    rest = withoutBlanks(rest.substr(0, longestValue));
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    if (line.find_first_of("\"'`") != 0) {
        std::set readings{std::string(withoutBlanks(line.substr(0, std::min(line.find(" #"), line.find("\t#")))))};
        // A shell ends the value sooner, and `${NAME:-value}` has one inside.
        const std::string_view word = line.substr(0, line.find_first_of(" \t;"));
        if (const auto fallback = word.find(":-");
            word.starts_with("${") && word.ends_with('}') && fallback != nowhere) {
            readings.emplace(word.substr(fallback + 2, word.size() - fallback - 3));
        } else if (line.substr(word.size()).find_first_of(";=") != nowhere) {
            readings.emplace(word);
        }
        return readings;
    }
    constexpr std::string_view quotedQuote = R"('\'')";
    std::string unescaped;
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest.front() == '\'' && rest.substr(at).starts_with(quotedQuote)) {
            unescaped += '\'';
            at += quotedQuote.size() - 1;
            continue;
        }
        if (rest[at] == rest.front()) {
            return {std::string(rest.substr(1, at - 1)), unescaped};
        }
        const bool isEscape = rest[at] == '\\' && at + 1 < rest.size();
        at += isEscape ? 1 : 0;
        unescaped += isEscape && rest[at] == 'n' ? '\n' : rest[at];
    }
    return {std::string(withoutBlanks(line.substr(1, line.find(rest.front(), 1) - 1)))};
}

/// Drops the zero bytes of UTF-16, which PowerShell writes, and also appends to a file in UTF-8.
std::string withoutZeros(std::string_view bytes) {
    std::string text(bytes);
    std::erase(text, '\0');
    return text;
}

/// What stands between the first and the last line of each key in PEM, OpenSSH's, SSH2's or PGP's form.
std::vector<std::string_view> armouredKeysIn(std::string_view text) {
    constexpr std::string_view kind = "PRIVATE KEY";
    constexpr std::size_t longestTitle = 30;
    std::vector<std::string_view> keys;
    for (auto at = text.find(kind); at != nowhere; at = text.find(kind, at + 1)) {
        const std::string_view title = text.substr(at - std::min(at, longestTitle), std::min(at, longestTitle));
        const std::string_view rest = text.substr(at + kind.size(), longestValue);
        const auto next = rest.find(kind);
        const auto end = std::min(rest.substr(0, next).rfind("--END "), rest.substr(0, next).rfind("- END "));
        if ((title.find("--BEGIN ") != nowhere || title.find("- BEGIN ") != nowhere) && next != nowhere &&
            end != nowhere) {
            keys.push_back(rest.substr(0, end));
        }
    }
    return keys;
}

bool isNamedLikeKey(const std::string& name) {
    static const std::regex ofKey(
        R"((id_(rsa|dsa|ecdsa|ed25519)([-_][^.]*)?|ssh_host_\w+_key)(\.(bak|old|key|pem))?|.*\.(ppk|p12|pfx|jks))");
    return std::regex_match(name, ofKey);
}

/// Where the contents begin of the DER sequence that the bytes start with, if that is shorter than 64 KiB.
std::size_t startOfSequence(std::string_view bytes) {
    const auto length = static_cast<unsigned char>(bytes[1]);
    return length == 0x81 || length == 0x82 ? 2 + (length & 3U) : 2;
}

/// In DER a private key is a sequence that begins with its version, 0 or 1. A certificate or public key does not.
bool isBinaryKey(std::string_view bytes) {
    if (bytes.size() < 8 || bytes[0] != '\x30') {
        return false;
    }
    const std::size_t start = startOfSequence(bytes);
    return bytes.substr(start, 2) == "\x02\x01" && static_cast<unsigned char>(bytes[start + 2]) <= 1;
}

/// Under any name, more must fit: the sequence fills the file, and its version, which is 3 in PKCS #12, has a key
/// behind it.
bool isWholeBinaryKey(std::string_view bytes) {
    constexpr std::size_t smallestKey = 48;
    if (bytes.size() < smallestKey || bytes[0] != '\x30') {
        return false;
    }
    const auto byteAt = [&](std::size_t place) { return std::size_t{static_cast<unsigned char>(bytes[place])}; };
    const std::size_t start = startOfSequence(bytes);
    const std::size_t length = start == 4 ? (byteAt(2) << 8U) | byteAt(3) : byteAt(start - 1);
    return start + length == bytes.size() && bytes.substr(start, 2) == "\x02\x01" && byteAt(start + 2) <= 3 &&
           std::string_view("\x02\x04\x30").find(bytes[start + 3]) != nowhere;
}

} // namespace

bool isEnvFile(const std::filesystem::path& file) {
    static const std::regex ofVariables(R"(#?\.+(env|envrc|flaskenv)([^a-z].*)?|)"
                                        R"(env\.(local|dev|development|prod|production|staging)|)"
                                        R"(.*\.env(\.(local|txt|bak|old|orig|dev\w*|prod\w*|test|staging))*~?)");
    static const std::regex ofTemplate(R"((^|[-_.])(example|sample|template|dist)(\.env)?$|\.py$)");
    constexpr std::size_t longestName = 255;
    const std::string name = lowerCase(file.filename().string());
    if (name.starts_with('.') && name != ".gitkeep" && name != ".gitignore" && std::ranges::count(file, ".envs") > 0) {
        return true;
    }
    return name.find("env") != nowhere && name.size() <= longestName && std::regex_match(name, ofVariables) &&
           !std::regex_search(name, ofTemplate);
}

bool isLoginFile(const std::filesystem::path& file) {
    static const std::set<std::filesystem::path> names{
        ".boto", ".git-credentials", ".netrc", ".pgpass", ".pypirc", ".s3cfg", "_netrc", "kaggle.json", "rclone.conf"};
    static const std::set<std::filesystem::path> inFolders{".aws/credentials", ".docker/config.json",
                                                           ".huggingface/token", "huggingface/token"};
    return names.contains(file.filename()) || inFolders.contains(file.parent_path().filename() / file.filename());
}

std::vector<std::pair<std::string, std::string>> variablesInEnvFile(std::string_view bytes) {
    constexpr std::size_t mostRead = std::size_t{1} << 20U;
    constexpr std::size_t mostOnLine = 8;
    const std::string whole = withoutZeros(bytes.substr(0, mostRead));
    std::vector<std::pair<std::string, std::string>> variables;
    for (std::string_view rest = whole; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        // `NAME: value` is read too, and a comment may have a colon before its `NAME=value`.
        std::vector signs{line.substr(0, line.find('=')).find(": ")};
        // `export` takes several.
        for (auto sign = line.find('='); sign != nowhere && signs.size() <= mostOnLine;
             sign = line.find('=', line.find_first_of(" \t;", sign))) {
            signs.push_back(sign);
        }
        for (const auto sign : signs) {
            if (sign != nowhere) {
                for (const std::string& value : readingsOfValue(rest.substr(sign + 1))) {
                    variables.emplace_back(variableNameIn(line.substr(0, sign)), value);
                }
            }
        }
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    return variables;
}

bool isPrivateKeyFile(const std::filesystem::path& file, std::string_view contents) {
    static const std::set<std::string> ofOtherUse{".py",  ".ipynb", ".sh",  ".c",   ".cc",   ".cpp", ".h",    ".rs",
                                                  ".go",  ".js",    ".ts",  ".jl",  ".r",    ".lua", ".md",   ".rst",
                                                  ".yml", ".yaml",  ".ini", ".cfg", ".toml", ".csv", ".jsonl"};
    static const std::set<std::string> ofBinaryKeys{".der", ".key", ".p8", ".pk8"};
    constexpr std::size_t longestName = 255;
    const std::string name = lowerCase(file.filename().string()).substr(0, longestName);
    const std::string ending = lowerCase(file.extension().string());
    if (ofOtherUse.contains(ending) || isEnvFile(file)) {
        return false;
    }
    if (isNamedLikeKey(name) || (ofBinaryKeys.contains(ending) && isBinaryKey(contents)) ||
        isWholeBinaryKey(contents)) {
        return true;
    }
    const std::string text = std::ssize(contents) <= largestKeyFile ? withoutZeros(contents) : "";
    const auto has = [&](std::string_view part) { return text.find(part) != nowhere; };
    return !armouredKeysIn(text).empty() || (has("PuTTY-User-Key-File-") && has("Private-Lines:")) ||
           (has("\"service_account\"") && has("\"private_key\"")) || has("AGE-SECRET-KEY-1");
}

std::vector<std::string> privateKeyLinesIn(std::string_view text) {
    constexpr std::string_view base64 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+/=";
    // Longer than any word of the code that may stand between a first and a last line.
    constexpr std::size_t shortestLine = 40;
    std::vector<std::string> lines;
    for (const std::string_view key : armouredKeysIn(text)) {
        for (auto start = key.find_first_of(base64); start != nowhere;) {
            const auto end = std::min(key.find_first_not_of(base64, start), key.size());
            start += start > 0 && key[start - 1] == '\\' ? 1 : 0;
            if (end - start >= shortestLine) {
                lines.emplace_back(key.substr(start, end - start));
            }
            start = key.find_first_of(base64, end);
        }
    }
    return lines;
}

} // namespace thresher
