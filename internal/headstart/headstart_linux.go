package headstart

import "syscall"

// Any failure here only costs the head start: package batch then starts the worker itself.
func init() {
	if program, first := arguments(); first == command {
		waiting.Store(start(program))
	}
}

// arguments is os.Args[0] and os.Args[1], which are not yet set.
func arguments() (program, first string) {
	fd, err := syscall.Open("/proc/self/cmdline", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return "", ""
	}
	defer syscall.Close(fd)
	var line [1024]byte
	n, _ := syscall.Read(fd, line[:])
	var words []string
	for from, i := 0, 0; i < n; i++ {
		if line[i] == 0 {
			if words, from = append(words, string(line[from:i])), i+1; len(words) == 2 {
				return words[0], words[1]
			}
		}
	}
	return "", ""
}

func start(program string) *Worker {
	var self [syscall.PathMax]byte
	n, err := syscall.Readlink("/proc/self/exe", self[:])
	if err != nil {
		return nil
	}
	var w Worker
	var theirs [3]uintptr
	for i := range theirs {
		var ends [2]int
		if syscall.Pipe2(ends[:], syscall.O_CLOEXEC) != nil {
			return nil
		}
		if i == syscall.Stdin {
			ends[0], ends[1] = ends[1], ends[0]
		}
		w.Pipes[i], theirs[i] = uintptr(ends[0]), uintptr(ends[1])
		defer syscall.Close(ends[1])
		if syscall.SetNonblock(ends[0], true) != nil {
			return nil
		}
	}
	if w.PID, err = syscall.ForkExec(string(self[:n]), []string{program, verb, kind}, &syscall.ProcAttr{Env: Environ(), Files: theirs[:]}); err != nil {
		return nil
	}
	return &w
}
