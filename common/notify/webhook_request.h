#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace thresher {

/// What `thresher-webhook` is handed. Each field is ended by a null byte, so that the program needs no parser.
struct WebhookRequest {
    std::string url;
    std::string header;
    std::string body;
    /// Both are empty for the machine's usual certificates.
    std::string certificateFile;
    std::string certificateFolder;

    [[nodiscard]] std::string encoded() const {
        std::string bytes;
        for (std::string field : {url, header, body, certificateFile, certificateFolder}) {
            std::erase(field, '\0');
            bytes.append(field).push_back('\0');
        }
        return bytes;
    }

    static WebhookRequest decoded(std::string_view bytes) {
        const auto next = [&] {
            std::string field(bytes.substr(0, bytes.find('\0')));
            bytes.remove_prefix(std::min(field.size() + 1, bytes.size()));
            return field;
        };
        return {next(), next(), next(), next(), next()};
    }
};

} // namespace thresher
