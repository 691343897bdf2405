#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

/// The files in which people keep secrets beside their code.
namespace thresher {

/// `.env`, `.env.local`, `prod.env`, `.envrc` and the like, but no template such as `.env.example`.
bool isEnvFile(const std::filesystem::path& file);

/// `.netrc`, `kaggle.json` and the like, in which a tool keeps a login.
bool isLoginFile(const std::filesystem::path& file);

/// The names and values in such a file, also those that are commented out. The programs that read these files disagree
/// on quotes and escapes, so a value may come in more than one reading.
std::vector<std::pair<std::string, std::string>> variablesInEnvFile(std::string_view bytes);

/// No larger file need be read to find a key.
inline constexpr std::int64_t largestKeyFile = std::int64_t{128} << 10U;

/// By its name or its contents. Source code, a config or a `.env` file that holds a key is more than a key.
bool isPrivateKeyFile(const std::filesystem::path& file, std::string_view contents);

/// The lines of base64 of each private key in the text, which may stand there in quotes or with `\n`.
std::vector<std::string> privateKeyLinesIn(std::string_view text);

} // namespace thresher
