# A Homebrew formula that builds the source tarball of your own clone.
# `make formula` makes that tarball, and writes this file to .build/tfrekey.rb
# with its URL and checksum. Homebrew takes formulae only from a tap:
#
#   make deps formula
#   brew tap-new --no-git local/tfrekey
#   cp .build/tfrekey.rb "$(brew --repository local/tfrekey)/Formula/"
#   brew install local/tfrekey/tfrekey
#
# It has not been run by Homebrew, nor on macOS.
class Tfrekey < Formula
  desc "Re-key Terraform and OpenTofu code and state"
  url "@URL@"
  sha256 "@SHA256@"

  depends_on "pkgconf" => :build
  depends_on "pcre2"
  depends_on "utf8proc"
  depends_on "yajl"

  def install
    system "make", "install", "PREFIX=#{prefix}"
  end

  test do
    assert_equal "tfrekey terraform_data.web  # main.tf:6, with 1 follower\n",
                 shell_output("#{bin}/tfrekey -C #{pkgshare}/examples/counted")
  end
end
