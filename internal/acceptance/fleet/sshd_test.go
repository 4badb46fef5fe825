package fleet

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/user"
	"strconv"
)

// sshd starts a server on loopback, names it in the ssh config and returns its port.
// A command there finds the host's name in $WHERE. The key is home/keys/id.
func (e *estate) sshd(name string) (port string) {
	e.Helper()
	if _, err := os.Stat("/usr/sbin/sshd"); err != nil {
		e.Skip("needs openssh-server")
	}
	if os.Getuid() == 0 {
		e.Must(os.MkdirAll("/run/sshd", 0o755)) // its package leaves this to the service manager
	}
	key, hostKey := e.Path("home/keys/id"), e.Path("sshd", name)
	for _, path := range []string{key, hostKey} {
		if e.Read(path) == "" {
			e.Write(path+".pub", "")
			e.Exits(0, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path)
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	e.Must(err)
	port = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	e.Must(listener.Close())
	e.Write(hostKey+".conf", fmt.Sprintf("ListenAddress 127.0.0.1:%s\nHostKey %s\nAuthorizedKeysFile %s.pub\nPidFile none\nStrictModes no\n"+
		"UsePAM no\nPermitUserRC no\nPasswordAuthentication no\nSetEnv WHERE=%s HOME=%s\n", port, hostKey, key, name, e.Home))
	server := e.Command("/usr/sbin/sshd", "-D", "-f", hostKey+".conf", "-E", hostKey+".log")
	e.Must(server.Start())
	e.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	account, err := user.Current()
	e.Must(err)
	config := e.Path("home/.ssh/config")
	e.Write(hostKey+".known", "[127.0.0.1]:"+port+" "+e.Read(hostKey+".pub"))
	e.Write(config, e.Read(config)+fmt.Sprintf("Host %s\n HostName 127.0.0.1\n Port %s\n User %s\n IdentityFile %s\n IdentitiesOnly yes\n"+
		" UserKnownHostsFile %s.known\n GlobalKnownHostsFile /dev/null\n", name, port, account.Username, key, hostKey))
	e.Until("sshd to let the key in", func() bool { return e.Run("ssh", "-o", "BatchMode=yes", name, "true").Code == 0 })
	return port
}

// tool is the directive that calls a tool.
func tool(name string, input map[string]any) string {
	data, _ := json.Marshal(input)
	return "<<tool " + name + " " + string(data) + ">>"
}

func onHost(command string) string {
	return tool("mcp__host__run", map[string]any{"command": command})
}
